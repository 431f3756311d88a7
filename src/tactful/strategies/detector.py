"""Finds strategies by word rules alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from tactful.english.rule import Rule
from tactful.strategies.catalogue import catalogue, expand
from tactful.strategies.commands import find_commands
from tactful.strategies.markers import Finding, Marker
from tactful.strategies.openings import openings
from tactful.strategies.shouting import find_shouting
from tactful.strategies.view import View
from tactful.text.message import Message

_Finder = Callable[[Message], Iterable[tuple[int, int]]]
_FINDERS: dict[str, _Finder] = {"commands": find_commands, "shouting": find_shouting}


def detect(message: Message) -> list[Finding]:
    """Every marker, in the order of the text."""
    view, index = View(message), _index()
    starts: dict[int, list[int]] = defaultdict(list)
    for space, steps in zip(view.spaces, map(_steps_from, view.words), strict=False):
        for step in steps:
            starts[step].append(space)
    findings: list[Finding] = []
    taken: dict[str, set[int]] = defaultdict(set)
    # The earlier rule wins, so a file lists its narrow, removable cases first.
    for step in sorted([*starts, *index.finders]):
        name, rule = index.steps[step]
        if not isinstance(rule, Rule):
            findings += [Finding(name, first, stop) for first, stop in rule(message)]
            continue
        for first, stop in view.matches(rule, starts[step]):
            if taken[name].isdisjoint(range(first, stop)):
                taken[name].update(range(first, stop))
                findings.append(Finding(name, first, stop, rule.removal, rule.replacement))
    return sorted(findings, key=lambda finding: (finding.first, finding.stop))


def markers_of(message: Message, findings: Iterable[Finding]) -> tuple[Marker, ...]:
    tokens = message.tokens
    return tuple(
        Marker(found.strategy, tokens[found.first].start, tokens[found.stop - 1].end) for found in findings
    )


def strategies_in(text: str) -> frozenset[str]:
    return frozenset(finding.strategy for finding in detect(Message.parse(text)))


@dataclass(frozen=True)
class _Index:
    """The catalogue's rules and finders in order, and which of them each word can start."""

    steps: list[tuple[str, Rule | _Finder]]
    by_opening: dict[str, list[int]]
    finders: list[int]


@cache
def _index() -> _Index:
    index = _Index([], defaultdict(list), [])
    for name, strategy in catalogue().items():
        if strategy.finder:
            index.finders.append(len(index.steps))
            index.steps.append((name, _FINDERS[strategy.finder]))
        for rule in strategy.rules:
            for opening in openings(f"(?:{expand(rule.match)}) "):
                index.by_opening[opening].append(len(index.steps))
            index.steps.append((name, rule))
    return index


@lru_cache(maxsize=20_000)
def _steps_from(word: str) -> tuple[int, ...]:
    by_opening, spaced = _index().by_opening, f"{word} "
    return tuple({step for size in range(len(spaced) + 1) for step in by_opening.get(spaced[:size], ())})
