"""Running totals of scores, so that a summary needs no more memory for more messages."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tactful.measure.flat import flat_columns, strategy_column
from tactful.measure.scoring import DIGITS

SCALES = ("politeness", "formality")


@dataclass
class Tally:
    messages: int = 0
    left_out: int = 0  # empty, foreign or bad rows, which have no score
    strategies: Counter[str] = field(default_factory=Counter)
    _sums: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _squares: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, record: Mapping[str, Any] | None) -> None:
        if record is None:
            self.left_out += 1
            return
        self.messages += 1
        self.strategies.update(record["strategies"])
        for scale in SCALES:
            self._sums[scale] += record[scale]
            self._squares[scale] += record[scale] ** 2
        for scale, value in record["rubric"].items():
            self._sums[f"rubric_{scale}"] += value

    def mean(self, scale: str) -> float | None:
        return round(self._sums[scale] / self.messages, DIGITS) if self.messages else None

    def spread(self, scale: str) -> float | None:
        """The sample standard deviation."""
        if self.messages < 2:
            return None
        squares = self._squares[scale] - self._sums[scale] ** 2 / self.messages
        return round(math.sqrt(max(squares, 0) / (self.messages - 1)), DIGITS)

    def commonest(self) -> str:
        return ", ".join(
            f"{name} {count / self.messages:.0%}" for name, count in self.strategies.most_common(3)
        )

    def to_record(self, flat: bool = False) -> dict[str, Any]:
        """With `flat`, also the rubric's means and the share of messages that use each strategy."""
        record: dict[str, Any] = {"messages": self.messages, "left_out": self.left_out}
        for scale in SCALES:
            record |= {scale: self.mean(scale), f"{scale}_sd": self.spread(scale)}
        if flat:
            record |= {name: self.mean(name) for name in flat_columns({"rubric": None, "strategies": ()})}
            for strategy, count in self.strategies.items():
                record[strategy_column(strategy)] = round(count / self.messages, DIGITS)
        return record


@dataclass(frozen=True, slots=True)
class Turn:
    sender: str
    date: str
    text: str
    politeness: float


@dataclass(frozen=True, slots=True)
class Thread:
    name: str
    length: int
    turns: Sequence[Turn]  # the last ones, where there are too many to show


@dataclass
class Summary:
    source: str  # the file, sheet and column that were read
    fields: tuple[str, ...]
    groups: dict[tuple[str, ...], Tally] = field(default_factory=lambda: defaultdict(Tally))
    total: Tally = field(default_factory=Tally)
    threads: Sequence[Thread] = ()  # the longest
    thread_count: int = 0

    @property
    def size(self) -> str:
        scored, left_out = self.total.messages, self.total.left_out
        rest = f" Left out, as empty, not English or unreadable: {left_out:,}." * bool(left_out)
        return f"{scored:,} {'message' if scored == 1 else 'messages'} scored.{rest}"

    def ordered(self) -> list[tuple[tuple[str, ...], Tally]]:
        """By name, with 2 before 10."""
        return sorted(self.groups.items(), key=lambda group: [_sortable(value) for value in group[0]])


def _sortable(value: str) -> str:
    return value.zfill(30) if value.isdecimal() else value.casefold()
