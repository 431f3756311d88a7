"""How a flagged sentence could be put, so that it breaks no rule."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from tactful.bots.reply_options import build_reply_rewriter
from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.checking.judging import Flagged, judge, read
from tactful.checking.markup import keeps_markup
from tactful.checking.memory import remembered
from tactful.checking.passages import Voice
from tactful.checking.rules import Breach
from tactful.checking.rules.limits import apologies_in
from tactful.checking.settings import Settings
from tactful.checking.steering import level_within, steered
from tactful.rewriting.aim import Level
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.plugins import Plugins
from tactful.text.edits import Edit, apply_edits, compose_edits

_OF_THE_WHOLE = {"formality", "politeness"}


@remembered(4096, longest=4000)
def mended(
    sentence: str,
    breaches: tuple[Breach, ...],
    voice: Voice,
    settings: Settings,
    engine: str | None,
    prompt: str | None,
) -> tuple[Edit, ...]:
    """Edits to the sentence, or none where nothing safe mends all of it."""
    if not all(breach.changes or breach.remedy for breach in breaches):
        return ()
    edits = exact_edits(sentence, breaches)
    text, remedies = apply_edits(sentence, edits), {breach.remedy for breach in breaches} - {None}
    if remedies and text:
        style = settings.style
        if style.max_apologies is not None:  # The rest of the passage may have used them up.
            style = replace(style, max_apologies=len(apologies_in(read(text))))
        level: Level = level_within(style, remedies) if remedies & {"politer", "plainer"} else "same"
        rewrite = steered(suggester(engine), text, style, level, remedies)(text)
        if not rewrite.edits or any(each.code == "reword" for each in rewrite.warnings):
            return ()
        edits, text = compose_edits(sentence, edits, rewrite.edits), rewrite.rewrite
    # A sentence may lie outside a range by itself, and be fine where it stands.
    excused = _OF_THE_WHOLE - {breach.rule for breach in breaches}
    left = {breach.rule for each in judge(text, voice, settings, prompt) for breach in each.breaches}
    return edits if left <= excused and keeps_markup(sentence, text) else ()


def exact_edits(sentence: str, breaches: Iterable[Breach]) -> tuple[Edit, ...]:
    return draft(read(sentence), [change for breach in breaches for change in breach.changes])


def in_passage(text: str, mends: Iterable[tuple[Flagged, tuple[Edit, ...]]]) -> tuple[Edit, ...]:
    """Sentences' edits as edits to their passage, which is never left empty."""
    edits = tuple(_placed(text, mends))
    return edits if any(map(str.isalnum, apply_edits(text, edits))) else ()


def _placed(text: str, mends: Iterable[tuple[Flagged, tuple[Edit, ...]]]) -> Iterator[Edit]:
    position, has_words = 0, False
    for flagged, edits in mends:
        if not edits or flagged.start < position:
            continue
        has_words = has_words or bool(text[position : flagged.start].strip())
        if apply_edits(flagged.sentence, edits).strip():
            yield from (replace(e, start=flagged.start + e.start, end=flagged.start + e.end) for e in edits)
            position, has_words = flagged.start + edits[-1].end, True
            continue
        # A sentence that goes takes one of the spaces beside it.
        start, end = flagged.start, flagged.end
        if has_words and start > position and text[start - 1] == " ":
            start -= 1
        elif text[end : end + 1] == " ":
            end += 1
        yield Edit(start, end, "", edits[0].reason, "removal")
        position = end


@lru_cache(maxsize=8)
def suggester(engine: str | None) -> ReplyRewriter:
    # As for a bot's reply: a sentence in a document takes no greeting and no thanks.
    return build_reply_rewriter("polite", {"engine": engine}, Plugins())
