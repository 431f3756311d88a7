"""The rules that a passage is held to. Each module here has `breaches(speech)`, and is discovered."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from tactful._lazy import lazy
from tactful.checking.passages import Voice
from tactful.checking.settings import Settings
from tactful.measure.notices import notices_about
from tactful.rewriting.editing.source import Change, Source

Remedy = Literal["politer", "plainer", "formal", "casual"]


@dataclass(frozen=True)
class Speech:
    """What is said at one time: a reply, a template or a paragraph."""

    text: str
    sentences: tuple[Source, ...]
    voice: Voice
    settings: Settings
    prompt: str | None = None  # The message that it answers.

    @lazy
    def english(self) -> list[tuple[int, Source]]:
        """The sentences that the encoder can judge, each with its number."""
        return [(n, each) for n, each in enumerate(self.sentences) if not notices_about(each.message)]


@dataclass(frozen=True, slots=True)
class Breach:
    rule: str
    reason: str
    sentence: int  # Its number in the speech.
    span: tuple[int, int] | None = None  # Within that sentence. By default, all of it.
    strategy: str | None = None
    changes: tuple[Change, ...] = ()  # What mends it exactly, where a rule can tell.
    remedy: Remedy | None = None  # Or the way that a rewrite must go.


def breaches_in(speech: Speech) -> list[Breach]:
    found = [breach for rule in _rules() for breach in rule(speech)]
    # Where a harsh sentence is what lowers the politeness, to say so once is enough.
    harsh = {breach.sentence for breach in found if breach.rule in ("rude", "blunt")}
    return [breach for breach in found if breach.rule != "politeness" or breach.sentence not in harsh]


def chance_of(trait: str, sentence: Source) -> float:
    return max(reading.trait(trait) for reading in sentence.analysis.encoding.sentences)


@cache
def _rules() -> list[Callable[[Speech], Iterator[Breach]]]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return [importlib.import_module(f"{__name__}.{name}").breaches for name in names]
