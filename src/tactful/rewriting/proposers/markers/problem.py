"""The planning problem: groups of options, from each of which a plan picks at most one."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from tactful._lazy import lazy
from tactful.rewriting.aim import Goal
from tactful.rewriting.editing.source import Change

MAX_ADDITIONS = 3
QUESTION_FRAMES = ("Subjunctive", "Indicative")
_ADDITIONS, _COST = -2, -1  # The last columns of the table of plans.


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


# Takes a problem and how many plans are wanted, and gives at most that many, the best first.
Solver = Callable[[Problem, int], list[Plan]]


class PlanSpace:
    """Every plan worth a look within the limit on additions, one per row. The first changes nothing."""

    def __init__(self, problem: Problem) -> None:
        touched = {name for group in problem.groups for option in group for name in option.effect}
        present, too_negative = problem.present, problem.too_negative
        self.names = sorted(touched | present)
        # To bring in one of these and do nothing else can only break a constraint.
        barred = (problem.banned | too_negative).difference(present, QUESTION_FRAMES)
        groups = [
            [option for option in group if len(option.effect) != 1 or barred.isdisjoint(option.effect)]
            for group in problem.groups
        ]
        # A block of rows is some earlier rows with one more option: where it starts, those rows, the option.
        self._blocks: list[tuple[int, NDArray[np.intp], Option]] = []
        table = self._enumerate(problem.counts, [group for group in groups if group])
        self.costs = table[:, _COST]
        self.presence = (table > 0.0)[:, :_ADDITIONS].astype(np.float64)
        sums = self.presence @ np.array([problem.weights.get(name, 0.0) for name in self.names])
        self.levels: NDArray[np.float64] = problem.level + sums - sums[0]
        # From the constraint that is kept longest to the one that is relaxed first.
        self._violations = {"channel": self._count(problem.banned)} if problem.banned else {}
        if problem.paper_constraints:
            frames = self._count(QUESTION_FRAMES)
            self._violations["negativity"] = self._count(too_negative)
            self._violations["Subjunctive/Indicative"] = np.abs(frames - frames[0])

    @lazy
    def allowed(self) -> NDArray[np.intp]:
        """The rows that break the constraints least."""
        badness = np.zeros(len(self.levels))
        for violations in self._violations.values():
            badness = badness * (len(self.names) + 1) + violations  # One outweighs all of the later kinds.
        return np.flatnonzero(badness == badness[badness.argmin()])

    def plan(self, row: int) -> Plan:
        options, earlier = [], row
        for start, parents, option in reversed(self._blocks):
            if earlier >= start:
                options.append(option)
                earlier = int(parents[earlier - start])
        return Plan(
            options=tuple(reversed(options)),
            strategies=frozenset(compress(self.names, self.presence[row].tolist())),
            expected=float(self.levels[row]),
            relaxed=tuple(name for name, counts in self._violations.items() if counts[row]),
        )

    def nearest(self, strategies: frozenset[str]) -> Plan:
        """The plan that comes closest to a given set of strategies."""
        differences = self.presence.sum(axis=1) - 2 * self._count(strategies)
        return self.plan(int(np.argmin(differences + self.costs / 100)))

    def _count(self, strategies: Collection[str]) -> NDArray[np.float64]:
        totals: NDArray[np.float64] = self.presence @ [float(name in strategies) for name in self.names]
        return totals

    def _enumerate(self, counts: Mapping[str, int], groups: list[list[Option]]) -> NDArray[np.float64]:
        """For each plan: its markers of each strategy, its additions and its cost."""
        columns = {name: number for number, name in enumerate(self.names)}
        table = np.empty((_count_plans(groups), len(columns) + 2))
        table[0] = [*(counts.get(name, 0) for name in columns), 0, 0]
        filled = 1
        additions = table[:, _ADDITIONS]
        for group in groups:
            earlier = additions[:filled]
            for option in group:
                parents = (earlier <= float(MAX_ADDITIONS - option.additions)).nonzero()[0]
                step = np.zeros(table.shape[1])
                step[_ADDITIONS], step[_COST] = option.additions, option.cost
                for name, count in option.effect.items():
                    step[columns[name]] = count
                np.add(table.take(parents, 0), step, table[filled : filled + len(parents)])
                self._blocks.append((filled, parents, option))
                filled += len(parents)
        return table


def _count_plans(groups: Iterable[Iterable[Option]]) -> int:
    by_additions = [1] + [0] * MAX_ADDITIONS
    for group in groups:
        before = by_additions.copy()
        for option in group:
            for additions in range(option.additions, MAX_ADDITIONS + 1):
                by_additions[additions] += before[additions - option.additions]
    return sum(by_additions)
