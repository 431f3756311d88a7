"""Adds the courtesy that fits what a message does: ask a favour, ask a question, or report a problem."""

import random
from collections.abc import Iterator
from itertools import pairwise

from tactful.english.courtesies import HELP_WORDS, REPLY_OPENERS
from tactful.english.nouns import YOU_YOUR
from tactful.english.patterns import PROBLEM, SMALL_TALK, WISH
from tactful.english.verbs import TRADE_VERBS
from tactful.restyling.key_words import is_key
from tactful.restyling.wording import WORDING
from tactful.rewriting.editing.formality import read_swaps, swapped
from tactful.rewriting.editing.framing import FRAMES, PLEASE, reframe
from tactful.rewriting.editing.questions import REASON, lead_ins
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.leftovers import takes_no_courtesy
from tactful.rewriting.proposers.markers.sites.setting import Setting, opens_plainly
from tactful.strategies.catalogue import strategies_with

_FRAMES = [frame for frame in FRAMES if frame.words not in ("", "please", "can you")]
_NEEDS_BOTH = 0.85
_GREETINGS = ("Hello,", "Hello,", "Hi,", "Hi there,")
_THANKS = ("Thank you.", "Thank you.", "Thank you very much.", "Many thanks.", "Thanks in advance.")
_THANKS_FOR_HELP = (*_THANKS, "Thank you for your help.", "I appreciate your help.")
_PLEAS = (
    "Could you please help me with this?",
    "Could you please look into this?",
    "I would appreciate your help.",
    "I would be grateful for your help.",
)


def framed(source: Source, steps: int, chance: random.Random) -> list[Change]:
    """A command becomes a request, a question an indirect one, and a demand a wish."""
    if takes_no_courtesy(source):
        return []
    setting = Setting(source)
    changes = list(swapped(source, read_swaps(WORDING)["wishes"]))
    if any(request.is_blunt or request.frame in ("please", "question") for request in setting.requests):
        is_blunt = any(request.is_blunt for request in setting.requests)
        frames = [f for f in _FRAMES if (is_blunt and steps == 1) or f.unusual or "please" in f.words]
        if "Subjunctive" in source.analysis.strategies:  # "Could" is the politer of the two.
            frames = [frame for frame in frames if not frame.words.startswith("can ")]
        # The usual frames come up more often than the others. A plain "please" is the last resort.
        frames.sort(key=lambda frame: chance.random() ** (0.5 if frame.unusual else 1))
        frames += [PLEASE] * is_blunt
        changes += next(filter(None, (reframe(source, setting.requests, frame) for frame in frames)), [])
    elif source.analysis.strategies.isdisjoint({"Indirect", *strategies_with("please")}):
        changes += _indirect_question(setting, steps, chance)
    return changes


def _indirect_question(setting: Setting, steps: int, chance: random.Random) -> Iterator[Change]:
    source = setting.source
    for question in setting.questions[:1]:
        leads = list(lead_ins(source, question))
        is_wanted = question.is_open or steps > 1 or chance.random() < 0.5
        if leads and is_wanted and question.reordering is not None and not is_small_talk(source):
            yield Change(question.first, question.first, chance.choice(leads), REASON, exact=True)
            yield from question.reordering


def edges(source: Source, shortfall: float, chance: random.Random) -> Iterator[Change]:
    """A greeting, a closing or both, by how far politeness falls short, if the message wants something."""
    setting, found = Setting(source), source.analysis.strategies
    asks = setting.favours or any(q.is_sincere for q in setting.questions) or any(source.view.matches(WISH))
    asks = asks or (_is_asked(setting) and source.act(0, "rhetorical") < 0.5)
    has_problem = any(source.view.matches(PROBLEM))
    only_forbids = bool(setting.requests) and all(request.negated for request in setting.requests)
    if not (asks or has_problem) or only_forbids or takes_no_courtesy(source) or is_small_talk(source):
        return
    first, last = source.message.sentences[0], setting.body[-1]
    can_greet = (
        "Greeting" not in found
        and opens_plainly(source, first)
        and source.tokens[0].norm not in REPLY_OPENERS
        and not source.message.text[: first.start].strip()
        and "\n" not in source.message.text.strip()
    )
    can_close = (
        "Gratitude" not in found
        and source.tokens[last.stop - 1].is_terminal
        and not (last.listed or source.gap(last.stop)[:1].strip() or last.stop < len(source.tokens))
    )
    greets, closes = can_greet, can_close
    if shortfall < _NEEDS_BOTH and can_greet and can_close:
        greets = bool(asks) and chance.random() < 0.4
        closes = not greets
    if greets:
        yield Change(0, 0, chance.choice(_GREETINGS), "Greets the reader", exact=True)
    if closes:
        is_served = has_problem or shortfall > 1
        closings = _PLEAS if not asks else _THANKS_FOR_HELP if is_served else _THANKS
        says_help = any(token.norm in HELP_WORDS for token in source.tokens)
        closing = chance.choice(_THANKS if says_help else closings)
        yield Change(last.stop, last.stop, closing, "Closes courteously", after=True, exact=True)


def _is_asked(setting: Setting) -> bool:
    """A question with a subject of its own. One about the reader counts only if it is about their trade."""
    source = setting.source
    asked = [sentence for sentence in setting.body if source.tokens[sentence.stop - 1].text == "?"]
    norms = [source.tokens[n].norm for sentence in asked for n in sentence.indices]
    is_personal = any(a in YOU_YOUR and b not in TRADE_VERBS for a, b in pairwise(norms))
    keys = sum(is_key(source, n) for n in range(len(source.tokens)))
    return bool(asked) and keys > ("you" not in norms) and not is_personal


def is_small_talk(source: Source) -> bool:
    return len(source.tokens) < 9 and any(source.view.matches(SMALL_TALK))
