"""Finds strategies by word rules alone."""

from collections.abc import Callable, Iterable, Iterator

from tactful.strategies.catalogue import Strategy, catalogue
from tactful.strategies.commands import find_commands
from tactful.strategies.markers import Finding, Marker
from tactful.strategies.shouting import find_shouting
from tactful.strategies.view import View
from tactful.text.message import Message

_FINDERS: dict[str, Callable[[Message], Iterable[tuple[int, int]]]] = {
    "commands": find_commands,
    "shouting": find_shouting,
}


def detect(message: Message) -> list[Finding]:
    """Every marker, in the order of the text."""
    view = View(message)
    findings = [finding for strategy in catalogue().values() for finding in _find(strategy, message, view)]
    return sorted(findings, key=lambda finding: (finding.first, finding.stop))


def markers_of(message: Message, findings: Iterable[Finding]) -> tuple[Marker, ...]:
    tokens = message.tokens
    return tuple(
        Marker(found.strategy, tokens[found.first].start, tokens[found.stop - 1].end) for found in findings
    )


def strategies_in(text: str) -> frozenset[str]:
    return frozenset(finding.strategy for finding in detect(Message.parse(text)))


def _find(strategy: Strategy, message: Message, view: View) -> Iterator[Finding]:
    if strategy.finder:
        yield from (Finding(strategy.name, first, stop) for first, stop in _FINDERS[strategy.finder](message))
    taken: set[int] = set()
    # The earlier rule wins, so a file lists its narrow, removable cases first.
    for rule in strategy.rules:
        for first, stop in view.matches(rule):
            if taken.isdisjoint(range(first, stop)):
                taken.update(range(first, stop))
                yield Finding(strategy.name, first, stop, rule.removal, rule.replacement)
