"""What a bot's reply does in its conversation, which decides the courtesies that it gives cause for."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from tactful.english import TABLES
from tactful.english.words import is_negation
from tactful.measure.analysis import Analysis
from tactful.measure.notices import notices_about
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.strategies.view import View
from tactful.text.message import Message

TURNS = (
    "opening", "answer", "requested", "suggestion", "action", "purchase", "bad-news", "unclear",
    "clarified", "waited", "thanked", "goodbye",
)  # fmt: skip
_SOBER = frozenset({"bad-news", "unclear", "waited"})  # The turns whose phrases hold no cheer.
_READ_OF_OTHERS = 500  # Characters of another turn that are looked at.
# Chosen on the development replies. An apology for good news is worse than none for bad.
_LIKELY_REFUSAL, _SURE = 0.5, 0.8
_MAY_BE_IN_DISTRESS = 0.2  # To leave out a cheerful phrase costs little.


@dataclass(frozen=True)
class Context:
    history: Sequence[str] | None = None  # The bot's earlier replies. None: the conversation is not known.
    prompt: str | None = None  # What the customer has just said.
    follows_grave_news: bool = False  # From earlier in the conversation than the history reaches.

    @property
    def opens_conversation(self) -> bool:
        return self.history is not None and not self.history

    def recent(self, count: int) -> list[str]:
        return list(self.history or ())[-count:]


def turns_of(source: Source, context: Context) -> frozenset[str]:
    """Every kind of turn that the reply is. Where the wording leaves doubt, it is none."""
    own = _own_turns(source)
    prompt, previous = _view(context.prompt or ""), _view("".join(context.recent(1)))
    turns = set(own)
    delivers = own & {"answer", "suggestion", "action"}
    if context.opens_conversation and "goodbye" not in own:
        turns.add("opening")
    is_request = says("request", prompt)
    # After a question of yes or no, "Of course!" would be a yes. Few of those get a comparison.
    was_asked = is_request if context.prompt else says("compares", source.view.text)
    is_answered = not is_request and not says("lacks", prompt)
    if delivers and (says("unclear", previous) or says("asks_back", previous)) and is_answered:
        turns.add("clarified")
    elif was_asked and "answer" in own and not says("yes_or_no", source.view.text):
        turns.add("requested")
    if delivers and says("wait", previous):
        turns.add("waited")
    if says("thanks", prompt) and "?" not in prompt and not own & {"bad-news", "unclear", "purchase"}:
        turns.add("thanked")
    return _SOBER & turns if is_sombre(source, context) else frozenset(turns)


def is_sombre(source: Source, context: Context) -> bool:
    """Whether the customer is upset, or the conversation has touched on something grave."""
    if context.follows_grave_news or any(says("grave", _view(reply)) for reply in context.history or ()):
        return True
    return says("upset", _view(context.prompt or "")) or is_grave(source.message.text, context.prompt)


def is_grave(reply: str, prompt: str | None) -> bool:
    return says("grave", _view(reply)) or distress_in(prompt or "") > _MAY_BE_IN_DISTRESS


@lru_cache(maxsize=256)
def distress_in(prompt: str) -> float:
    """The chance that a customer is in grief, illness or hardship. A long message is read at its ends."""
    size = 2 * _READ_OF_OTHERS
    analysis = Analysis.of(prompt if len(prompt) <= 2 * size else f"{prompt[:size]} {prompt[-size:]}")
    readings = () if notices_about(analysis.message) else analysis.encoding.sentences
    return max((reading.trait("distress") for reading in readings), default=0.0)


def is_relief(source: Source) -> bool:
    """Whether a reply that sounds bad may be welcome, as "You have no debt" is."""
    lead = _lead(source)
    return says("relief", lead) or (says("as_asked", lead) and not says("bad_news", lead))


def says(pattern: str, view: str) -> bool:
    return bool(_patterns()[pattern].search(view))


def _own_turns(source: Source) -> set[str]:
    view, norms = source.view.text, [token.norm for token in source.tokens]
    if says("unclear", view):
        return {"unclear"}
    lead = _lead(source)
    if (
        (says("bad_news", lead) or _sounds_unwelcome(source))
        and not says("relief", lead)
        and not says("supposes", lead)
    ):
        return {"bad-news"}
    if says("goodbye", view):
        return {"goodbye"}
    if any(map(is_negation, norms)) or says("unwelcome", view) or says("small_talk", view):
        return set()
    if says("action", view):
        return {"action", "purchase"} if says("purchase", view) else {"action"}
    if says("suggestion", view):
        return {"suggestion"}
    verbs = (source.tag(n) in ("finite", "modal") or "'" in word for n, word in enumerate(norms))
    states = len(norms) > 2 and any(verbs)
    return {"answer"} if states and "?" not in view and not find_requests(source) else set()


def _sounds_unwelcome(source: Source) -> bool:
    """By the encoder. A regret before "you scratched it" would only sharpen the charge."""
    tokens, chance = source.tokens[: source.message.sentences[0].stop], source.act(0, "bad news")
    if any(is_negation(token.norm) for token in tokens):
        is_likely = chance > _LIKELY_REFUSAL
    else:  # A price or a bill may be unwelcome, and is nothing to regret.
        is_likely = chance > _SURE and not any(t.kind == "number" or t.norm == "your" for t in tokens)
    return is_likely and not (is_relief(source) or source.tells_a_deed(0))


def _lead(source: Source) -> str:
    """Good news that comes first must not be regretted, so only the opening sentences count."""
    lead = _patterns()["lead"].match(source.view.text)
    return f"{lead.group()} " if lead else ""


def _view(text: str) -> str:
    return View(Message.parse(text[-_READ_OF_OTHERS:])).text


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    written = tomllib.loads((TABLES / "turns.toml").read_text(encoding="utf-8"))
    patterns = {}
    for name, alternatives in written["turns"].items():
        pattern = "|".join(alternatives)
        for part, meaning in written["parts"].items():
            pattern = pattern.replace(f"<{part}>", f"(?:{meaning})")
        patterns[name] = re.compile(f" (?:{pattern})(?= )")
    return patterns
