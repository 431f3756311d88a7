"""Whether a domain's phrase suits a reply, and the change that puts it in."""

import re
from functools import lru_cache

from tactful.bots.domain import Phrase, Place
from tactful.bots.stock_phrases import edges_of, is_lead_in, kind_of, words_of
from tactful.bots.turns import Context, says
from tactful.english.courtesies import REPLY_OPENERS
from tactful.rewriting.editing.source import Change, Source

REMEMBERED = 3  # Earlier replies whose phrases are not used again.
_CHEER = {"assent", "willingness", "praise"}
_EDGE = 200
_APOLOGY = re.compile(r"(.*(?:sorry|apolog).*),(?: but)?", re.IGNORECASE)  # It can be a sentence too.
_REASONS = {"start": "Opens in the domain's own words", "end": "Closes in the domain's own words"}


def fits(phrase: Phrase, turns: frozenset[str], source: Source, context: Context) -> bool:
    """Whether the turn gives cause for the phrase, and it has not just been said."""
    if turns.isdisjoint(phrase.turns) or is_within(phrase.text, source.message.text):
        return False
    if any(is_within(phrase.text, reply) for reply in context.recent(REMEMBERED)):
        return False
    kind, last = kind_of(phrase.text, phrase.place), source.message.sentences[-1]
    # The same gesture at every turn would grate, whatever its wording.
    lately = [_gestures(reply) for reply in context.recent(2)]
    if phrase.place == "start":
        is_cheer = kind in _CHEER
        is_habit = len(lately) == 2 and all(_CHEER & kinds for kinds in lately)
        return not (is_cheer and is_habit) and not (kind == "thanks" and lately and kind in lately[-1])
    if not source.tokens[last.stop - 1].is_terminal or last.listed or any(kind in k for k in lately):
        return False
    if kind == "farewell" and says("goodbye", source.view.text):
        return False
    return not (says("invites", source.view.text) or says("wait", source.view.text))


@lru_cache(maxsize=256)
def _gestures(reply: str) -> frozenset[str | None]:
    """The kinds of stock phrase that an earlier reply opens and closes with."""
    clauses = re.split(r"(?<=[,.!?])\s", reply[:_EDGE])[0], re.split(r"(?<=[.!?])\s", reply[-_EDGE:])[-1]
    return frozenset(map(kind_of, clauses, ("start", "end"))) - {None}


def is_within(phrase: str, text: str) -> bool:
    return f" {' '.join(words_of(phrase))} " in f" {' '.join(words_of(text))} "


def changes_for(source: Source, phrase: Phrase) -> list[Change]:
    place: Place = phrase.place
    # "{name}, it ships today" has no capital, and is not written in lower case for all that.
    exact = not source.tokens[0].is_word and not source.spaces_punctuation
    if place == "end":
        stop = len(source.tokens)
        marked = source.gap(stop)[:1].strip()
        return [] if marked else [Change(stop, stop, phrase.text, _REASONS[place], after=True, exact=exact)]
    token, kind = source.tokens[0], kind_of(phrase.text, place)
    if source.message.sentences[0].listed or source.gap(0).strip() or token.kind in ("mention", "emoji"):
        return []
    opener = next((edge for edge in edges_of(source) if edge.place == "start"), None)
    opened = kind_of(opener.text, "start") if opener else None
    if is_lead_in(phrase.text) and (opener or not _is_clause(source)):
        return []
    if opener and opened == "acknowledgement" and kind != "greeting":
        return _instead_of(source, len(opener.words), phrase)
    if opened and not (kind == "apology" and token.norm == "no" and phrase.text.endswith(",")):
        return []
    if not opener and token.norm in REPLY_OPENERS - {"no"}:
        return []
    # After a comma the reply's first word loses its capital, which a term must not.
    runs_on = phrase.text[-1] not in ".!?"
    if runs_on and 0 in source.kept and token.text.istitle() and not source.is_name(0):
        alone = _APOLOGY.fullmatch(phrase.text)
        return [Change(0, 0, f"{alone[1]}.", _REASONS[place])] if alone else []
    return [Change(0, 0, phrase.text, _REASONS[place], exact=exact)]


def _is_clause(source: Source) -> bool:
    """Whether the first sentence can follow "I'm afraid", as "Insufficient funds" cannot."""
    indices = source.message.sentences[0].indices
    return any(source.tag(n) in ("finite", "modal") or "'" in source.tokens[n].norm for n in indices)


def _instead_of(source: Source, mark: int, phrase: Phrase) -> list[Change]:
    """A flat "OK" makes way, and its own mark stays."""
    if not source.tokens[mark].is_punctuation or (phrase.text[-1] == "?"):
        return []
    stands_alone = phrase.text[-1] in ".!" or kind_of(phrase.text, "start") == "assent"
    if (source.tokens[mark].is_terminal and not stands_alone) or phrase.text.endswith(" but"):
        return []
    change = Change(0, mark, phrase.text.rstrip(",.!"), _REASONS["start"])
    return [change] if source.allows(change) else []
