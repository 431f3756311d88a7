"""Finds strategies by word rules alone.

Rules match a view of the message: its tokens in plain form, one space apart, with ¶ around each
sentence and § for each protected span. So case, apostrophes, wraps and markup never reach them.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from tactful.strategies.catalogue import Rule, Strategy, catalogue, expand
from tactful.strategies.commands import find_commands
from tactful.strategies.markers import Finding, Marker
from tactful.strategies.shouting import find_shouting
from tactful.text.message import Message
from tactful.text.tokens import Token

_FINDERS: dict[str, Callable[[Message], Iterable[tuple[int, int]]]] = {
    "commands": find_commands,
    "shouting": find_shouting,
}
_LOOK_BACK = 70
_LONGEST_WORD = 40


class _View:
    def __init__(self, message: Message) -> None:
        self.tokens = message.tokens
        self.starting_at: dict[int, int] = {}
        self.ending_at: dict[int, int] = {}
        self.openings: set[int] = set()
        parts, length = [" ¶"], 2
        for sentence in message.sentences:
            opening = True
            for index in sentence.indices:
                token = message.tokens[index]
                if token.kind == "emoji" or (opening and (token.kind == "mention" or token.text in ",:")):
                    continue
                if opening:
                    self.openings.add(index)
                opening = False
                word = "u.s." if token.text == "US" and not self.tokens[index - 1].text.isupper() else token.norm
                parts.append(" " + word[:_LONGEST_WORD])
                self.starting_at[length] = index
                length += len(parts[-1])
                self.ending_at[length] = index + 1
            parts.append(" ¶")
            length += 2
        self.text = "".join(parts) + " "

    def matches(self, rule: Rule) -> Iterator[tuple[int, int]]:
        for match in _words(rule.match).finditer(self.text):
            start, end = match.span()
            first, stop = self.starting_at.get(start), self.ending_at.get(end)
            if first is None or stop is None:
                continue
            if rule.follows and not self._follows(rule.follows, start):
                continue
            if rule.precedes and not _words(rule.precedes).match(self.text, end):
                continue
            if rule.not_follows and self._follows(rule.not_follows, start):
                continue
            if rule.not_precedes and _words(rule.not_precedes).match(self.text, end):
                continue
            if not (rule.not_in_name and self._in_name(first, stop)):
                yield first, stop

    def _follows(self, pattern: str, start: int) -> bool:
        return bool(_last_words(pattern).search(self.text, max(0, start - _LOOK_BACK), start))

    def _in_name(self, first: int, stop: int) -> bool:
        """Capitals give away "Good Friday" and "Bloody Mary"."""
        if not _is_capitalised(self.tokens[first]):
            return False
        return stop < len(self.tokens) and stop not in self.openings and _is_capitalised(self.tokens[stop])


def detect(message: Message) -> list[Finding]:
    """Every marker, in the order of the text."""
    view = _View(message)
    findings = [finding for strategy in catalogue().values() for finding in _find(strategy, message, view)]
    return sorted(findings, key=lambda finding: (finding.first, finding.stop))


def markers_of(message: Message, findings: Iterable[Finding]) -> tuple[Marker, ...]:
    tokens = message.tokens
    return tuple(Marker(found.strategy, tokens[found.first].start, tokens[found.stop - 1].end) for found in findings)


def strategies_in(text: str) -> frozenset[str]:
    return frozenset(finding.strategy for finding in detect(Message.parse(text)))


def _find(strategy: Strategy, message: Message, view: _View) -> Iterator[Finding]:
    if strategy.finder:
        yield from (Finding(strategy.name, first, stop) for first, stop in _FINDERS[strategy.finder](message))
    taken: set[int] = set()
    # The earlier rule wins, so a file lists its narrow, removable cases first.
    for rule in strategy.rules:
        for first, stop in view.matches(rule):
            if taken.isdisjoint(range(first, stop)):
                taken.update(range(first, stop))
                yield Finding(strategy.name, first, stop, rule.removal, rule.replacement)


def _is_capitalised(token: Token) -> bool:
    return token.is_word and token.text[0].isupper() and not token.text.isupper() and token.norm[:2] != "i'"


@cache
def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(f" (?:{expand(pattern)})(?= )")


@cache
def _last_words(pattern: str) -> re.Pattern[str]:
    return re.compile(f" (?:{expand(pattern)})$")
