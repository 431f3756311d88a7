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


class Tally:
    """The messages of two sides, 0 and 1, at about a hundred bytes each."""

    def __init__(self) -> None:
        self.strategies = tuple(catalogue())
        self.grouped = False
        self.left_out = (Counter[str](), Counter[str]())
        self.not_english = [0, 0]
        self._scores, self._present = array("d"), bytearray()
        self._sides, self._groups = bytearray(), array("q")
        self._group_numbers: dict[Hashable, int] = {}
        self._group_count = 0
        self._extremes = defaultdict[tuple[int, str, bool], _Shortlist](_Shortlist)
        self._uses = defaultdict[tuple[int, str], _Shortlist](_Shortlist)

    def add(self, side: int, score: Score, group: Hashable | None = None) -> None:
        """Count a message. One with no group is independent of all others."""
        values = [measure.of(score) for measure in MEASURES]
        if not score.sentences:
            self.leave_out(side, "no text")
            return
        self._scores.extend(values)
        self._present.extend(name in score.strategies for name in self.strategies)
        self._sides.append(side)
        self._groups.append(self._number(group))
        self.not_english[side] += any(warning.code == "not-english" for warning in score.warnings)

        last_resort = bool(score.warnings) or len(score.text) > EXAMPLE_CHARACTERS
        for measure, value in zip(MEASURES, values, strict=True):
            self._extremes[side, measure.name, True].offer((last_resort, -value), score.text, value)
            self._extremes[side, measure.name, False].offer((last_resort, value), score.text, value)
        for name in score.strategies:
            self._uses[side, name].offer((last_resort, abs(len(score.text) - _GOOD_LENGTH)), score.text, 1.0)

    def leave_out(self, side: int, reason: str) -> None:
        self.left_out[side][reason] += 1

    def design(self, names: Sequence[str]) -> Design:
        sides, groups = np.array(self._sides, np.uint8), np.array(self._groups, np.int64)
        for side, name in enumerate(names):
            own = groups[sides == side]
            check_size(name, len(own), len(np.unique(own)))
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

    def _number(self, group: Hashable | None) -> int:
        number = self._group_count
        if group is not None:
            self.grouped = True
            number = self._group_numbers.setdefault(group, number)
        self._group_count += number == self._group_count
        return number


def check_size(name: str, messages: int, groups: int) -> None:
    """Refuse a side whose variation cannot be estimated."""
    if messages < 2:
        raise TactfulError(
            f"{name!r} has {'only one message' if messages else 'no messages'} to compare. "
            "Each side needs at least two with text in them, to show how much its messages vary."
        )
    if groups < 2:
        raise TactfulError(
            f"All the messages of {name!r} are in one group, so a difference between the sides cannot be "
            "told from one between groups. Give each side at least two groups, or do not group."
        )
