"""The planning problem: groups of options, from each of which a plan picks at most one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from tactful._lazy import lazy
from tactful.rewriting.source import Change

MAX_ADDITIONS = 3
QUESTION_FRAMES = ("Subjunctive", "Indicative")


@dataclass(frozen=True)
class Option:
    """One thing that can be done to a message."""

    effect: Mapping[str, int]  # How many markers of each strategy it adds, or removes if negative.
    changes: tuple[Change, ...] = ()
    cost: float = 0.0
    additions: int = 0  # What it counts toward the limit on additions.


@dataclass(frozen=True)
class Plan:
    options: tuple[Option, ...]
    strategies: frozenset[str]  # Those that the rewrite should end up with.
    expected: float
    relaxed: tuple[str, ...] = ()  # Constraints that no plan could meet.

    @property
    def cost(self) -> float:
        return sum(option.cost for option in self.options)


@dataclass(frozen=True)
class Goal:
    value: float
    at_least: bool = False

    def miss(self, level: NDArray[np.float64] | float) -> NDArray[np.float64]:
        return np.maximum(self.value - level, 0.0) if self.at_least else np.abs(self.value - level)


@dataclass(frozen=True)
class Problem:
    counts: Mapping[str, int]  # Markers in the message now.
    groups: tuple[tuple[Option, ...], ...]  # Leaving things as they are is always allowed besides.
    weights: Mapping[str, float]  # What each strategy adds for the receiver, after the channel.
    level: float  # What the receiver perceives now.
    goal: Goal
    banned: frozenset[str] = frozenset()  # At risk in the channel, or to be avoided.
    paper_constraints: bool = False  # The negativity and Subjunctive/Indicative constraints.
    meant_weights: Mapping[str, float] = field(default_factory=dict)  # The sender's.
    text: str = ""

    @property
    def present(self) -> frozenset[str]:
        return frozenset(name for name, count in self.counts.items() if count)

    @property
    def too_negative(self) -> frozenset[str]:
        """One blunt marker overshadows a polite message, so the paper allows none there."""
        applies = self.paper_constraints and self.goal.value > 0
        return frozenset(name for name, weight in self.weights.items() if applies and weight < 0)

    def keeps_frames(self, strategies: frozenset[str]) -> bool:
        """Dropping "could you" would leave the request unreadable, so it may only be swapped."""
        return (
            not self.paper_constraints
            or sum((s in strategies) - (s in self.present) for s in QUESTION_FRAMES) == 0
        )

    @lazy
    def space(self) -> "PlanSpace":
        return PlanSpace(self)

    def aiming_at(self, goal: Goal) -> "Problem":
        """The same problem with another goal. The plans are not enumerated again."""
        other = replace(self, goal=goal)
        other.__dict__["space"] = self.space
        return other


class PlanSpace:
    """Every plan within the limit on additions, one per row."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        touched = {name for group in problem.groups for option in group for name in option.effect}
        self.names = sorted(touched | problem.present)
        counts = np.array([[problem.counts.get(name, 0) for name in self.names]], dtype=np.int32)
        additions, self.costs = np.zeros(1, dtype=np.int8), np.zeros(1)
        self._picks = np.zeros((1, len(problem.groups)), dtype=np.int8)
        for number, group in enumerate(problem.groups):
            parts = [(counts, additions, self.costs, self._picks)]
            for pick, option in enumerate(group, 1):
                room = additions + option.additions <= MAX_ADDITIONS
                effect = np.array([option.effect.get(name, 0) for name in self.names], dtype=np.int32)
                picks = self._picks[room]
                picks[:, number] = pick
                parts.append(
                    (
                        counts[room] + effect,
                        additions[room] + option.additions,
                        self.costs[room] + option.cost,
                        picks,
                    )
                )
            counts, additions, self.costs, self._picks = (
                np.concatenate(column) for column in zip(*parts, strict=True)
            )
        self.presence = counts > 0
        weights = np.array([problem.weights.get(name, 0.0) for name in self.names])
        sums = self.presence @ weights
        self.levels: NDArray[np.float64] = problem.level + sums - sums[0]
        frames = self.count(frozenset(QUESTION_FRAMES))
        # From the constraint that is kept longest to the one that is relaxed first.
        self.violations = {
            "channel": self.count(problem.banned),
            "negativity": self.count(problem.too_negative),
            "Subjunctive/Indicative": np.abs(frames - frames[0]) * problem.paper_constraints,
        }

    def count(self, strategies: frozenset[str]) -> NDArray[np.int64]:
        columns = [number for number, name in enumerate(self.names) if name in strategies]
        totals: NDArray[np.int64] = self.presence[:, columns].sum(axis=1)
        return totals

    def plan(self, row: int) -> Plan:
        picked = zip(self._problem.groups, self._picks[row], strict=True)
        return Plan(
            options=tuple(group[pick - 1] for group, pick in picked if pick),
            strategies=frozenset(
                name for name, there in zip(self.names, self.presence[row], strict=True) if there
            ),
            expected=float(self.levels[row]),
            relaxed=tuple(name for name, counts in self.violations.items() if counts[row]),
        )

    def nearest(self, strategies: frozenset[str]) -> Plan:
        """The plan that comes closest to a given set of strategies."""
        differences = self.presence.sum(axis=1) - 2 * self.count(strategies)
        return self.plan(int(np.argmin(differences + self.costs / 100)))
