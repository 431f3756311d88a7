"""Gathers scored messages, keeping their numbers and only a few of their texts."""

import bisect
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tactful.errors import TactfulError
from tactful.measure.comparison.inference import Design, Floats
from tactful.measure.comparison.measures import MEASURES
from tactful.measure.scoring import Score
from tactful.strategies.catalogue import catalogue

EXAMPLES_PER_SIDE = 2
EXAMPLE_CHARACTERS = 200
# A strategy's example should show it in a sentence, yet fit on a line.
_GOOD_LENGTH = 45
MOST_SIDES = 12
_ROLES = ("group", "conversation", "author")  # The ways of grouping, the best first.
_UNREAD = {"no-text": "no text", "missing": "no text", "not-english": "not English"}


@dataclass(frozen=True, slots=True)
class Origin:
    file: str
    sheet: str | None
    column: str | None


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    score: float


class _Shortlist:
    """The distinct texts that rank first."""

    def __init__(self) -> None:
        self._entries: list[tuple[tuple[bool, float], Example]] = []

    def offer(self, rank: tuple[bool, float], text: str, score: float) -> None:
        if len(self._entries) == EXAMPLES_PER_SIDE and rank >= self._entries[-1][0]:
            return
        text = " ".join(text.split())
        if len(text) > EXAMPLE_CHARACTERS:
            text = text[: EXAMPLE_CHARACTERS - 1] + "…"
        if all(text.casefold() != example.text.casefold() for example in self.examples()):
            bisect.insort(self._entries, (rank, Example(text, score)), key=lambda entry: entry[0])
            del self._entries[EXAMPLES_PER_SIDE:]

    def examples(self) -> tuple[Example, ...]:
        return tuple(example for _, example in self._entries)


class _Grouping:
    """The number of each message's group, under one way of grouping them."""

    def __init__(self, earlier: int) -> None:
        self.groups, self._count = array("q", range(earlier)), earlier
        self._numbers: dict[Hashable, int] = {}

    def add(self, group: Hashable | None) -> None:
        number = self._count if group is None else self._numbers.setdefault(group, self._count)
        self._count += number == self._count
        self.groups.append(number)


class Tally:
    """The messages of the sides 0, 1 and so on, at about a hundred bytes each."""

    def __init__(self, must_group: bool = True) -> None:
        """Without `must_group`, a way of grouping is passed over if it would leave nothing to test."""
        self.strategies = tuple(catalogue())
        self.left_out = defaultdict[int, Counter[str]](Counter)
        self.origins: dict[int, Origin] = {}
        self.columns: dict[str, str] = {}  # What a report calls each way of grouping.
        self.grouped_by = ""  # Which of them `design` chose.
        self._must_group = must_group
        self._scores, self._present, self._sides = array("d"), bytearray(), bytearray()
        self._groupings: dict[str, _Grouping] = {}
        self._extremes = defaultdict[tuple[int, str, bool], _Shortlist](_Shortlist)
        self._uses = defaultdict[tuple[int, str], _Shortlist](_Shortlist)

    @property
    def groupings(self) -> list[str]:
        return [self.columns.get(role, role) for role in self._groupings]

    def add(
        self,
        side: int,
        score: Score,
        group: Hashable | None = None,
        conversation: Hashable | None = None,
        author: Hashable | None = None,
    ) -> None:
        """Count a message. One with no group is independent of all others."""
        if reason := next((_UNREAD[each.code] for each in score.warnings if each.code in _UNREAD), None):
            self.leave_out(side, reason)
            return
        values = [measure.of(score) for measure in MEASURES]
        for role, value in zip(_ROLES, (group, conversation, author), strict=True):
            if value is not None and role not in self._groupings:
                self._groupings[role] = _Grouping(len(self._sides))
            if role in self._groupings:
                self._groupings[role].add(value)
        self._scores.extend(values)
        self._present.extend(name in score.strategies for name in self.strategies)
        self._sides.append(side)

        last_resort = bool(score.warnings) or len(score.text) > EXAMPLE_CHARACTERS
        for measure, value in zip(MEASURES, values, strict=True):
            self._extremes[side, measure.name, True].offer((last_resort, -value), score.text, value)
            self._extremes[side, measure.name, False].offer((last_resort, value), score.text, value)
        for name in score.strategies:
            self._uses[side, name].offer((last_resort, abs(len(score.text) - _GOOD_LENGTH)), score.text, 1.0)

    def leave_out(self, side: int, reason: str) -> None:
        self.left_out[side][reason] += 1

    def design(self, names: Sequence[str]) -> Design:
        sides = np.array(self._sides, np.uint8)
        sizes = np.bincount(sides, minlength=len(names)).tolist()
        for role in (role for role in _ROLES if role in self._groupings):
            groups = np.array(self._groupings[role].groups, np.int64)
            counts = [len(np.unique(groups[sides == side])) for side in range(len(names))]
            if self._must_group or (min(counts) > 1 and groups.max() + 1 < len(groups)):
                self.grouped_by = self.columns.get(role, role)
                break
        else:
            groups, counts = np.arange(len(sides)), sizes
        for name, size, count in zip(names, sizes, counts, strict=True):
            check_size(name, size, count)
        return Design(sides, groups)

    def scores(self, measure: int) -> Floats:
        return np.array(self._scores[measure :: len(MEASURES)], np.float64)

    def present(self, strategy: int) -> NDArray[np.uint8]:
        return np.array(self._present[strategy :: len(self.strategies)], np.uint8)

    def extremes(self, side: int, measure: str, highest: bool) -> tuple[Example, ...]:
        return self._extremes[side, measure, highest].examples()

    def use_of(self, side: int, strategy: str) -> str:
        """A message that shows the strategy, or "" if the side has none."""
        return next((example.text for example in self._uses[side, strategy].examples()), "")


def check_size(name: str, messages: int, groups: int) -> None:
    """Refuse a side whose variation cannot be estimated."""
    if messages < 2:
        raise TactfulError(
            f"{name!r} has {'only one message' if messages else 'no messages'} to compare. "
            "Each side needs at least two with English text in them, to show how much its messages vary."
        )
    if groups < 2:
        raise TactfulError(
            f"All the messages of {name!r} are in one group, so a difference between the sides cannot be "
            "told from one between groups. Give each side at least two groups, or do not group."
        )
