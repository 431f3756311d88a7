"""Plan, delete, generate: from a message and a goal to scored candidates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from tactful.measure.analysis import Analysis
from tactful.papers.politeness_paraphrase.offers import paper_offers
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposers.markers.offers import Scope, offers
from tactful.rewriting.proposers.markers.planners import Planner
from tactful.rewriting.proposers.markers.problem import Goal, Option, Plan, Problem
from tactful.strategies.catalogue import catalogue
from tactful.text.edits import Edit

TOLERANCE = 0.15
# Reaching a level is worth an edit that a slightly nearer miss would not be.
_REACHING_BONUS = 0.3
# Strategy weights only approximate the encoder, so plans are also drawn for levels around the present one.
_LEVEL_ERRORS = (0.0, -0.15, 0.15, -0.3, -0.6, 0.3)
_LONG_MESSAGE = 2000
_CEREMONY_ABOVE, _BARE_BELOW = 1.0, 0.15

RoundTrip = Callable[[Sequence[str]], list[str]]


class Engine(Protocol):
    """Puts a plan into words. Each way of doing so is one list of edits."""

    def __call__(
        self, source: Source, plan: Plan, circumstance: Circumstance
    ) -> Sequence[Sequence[Edit]]: ...


def edit_engine(source: Source, plan: Plan, circumstance: Circumstance) -> Sequence[Sequence[Edit]]:
    return [draft(source, [change for option in plan.options for change in option.changes])]


@dataclass(frozen=True)
class Scored:
    candidate: Candidate
    level: float


@dataclass(frozen=True)
class Search:
    circumstance: Circumstance
    planner: Planner
    engine: Engine = edit_engine
    round_trip: RoundTrip | None = None
    matching: bool = False  # The goal is what the sender meant.
    thorough: bool = False  # Draw more plans, for alternatives.
    paper_constraints: bool = False
    unfit: frozenset[str] = frozenset()  # Strategies that may stay, and may not be added.

    def levels(self, analyses: Sequence[Analysis]) -> list[float]:
        """What the receiver perceives: predicted, or read off a real round trip."""
        if self.round_trip is None:
            return [self.circumstance.expected(analysis) for analysis in analyses]
        returned = self.round_trip([analysis.message.text for analysis in analyses])
        return [self.circumstance.heard(Analysis.of(text)) for text in returned]

    def ranked(self, start: Candidate, goal: Goal, may_add: bool) -> list[Scored]:
        """Every candidate that passed the checks, the best first."""
        as_paper = self.circumstance.as_paper
        found: dict[str, Candidate] = {}
        for plan in self._plans(self.problem(start.current, goal, may_add)):
            for edits in self.engine(start.current, plan, self.circumstance):
                if candidate := start.edited(edits, plan, as_paper=as_paper):
                    found.setdefault(candidate.text, candidate)
        if not (as_paper and found):
            found.setdefault(start.text, start)
        levels = self.levels([candidate.analysis for candidate in found.values()])
        return sorted(map(Scored, found.values(), levels), key=lambda scored: self._badness(scored, goal))

    def problem(self, source: Source, goal: Goal, may_add: bool = True) -> Problem:
        circumstance = self.circumstance
        level, counts = circumstance.expected(source.analysis), circumstance.markers(source.analysis)
        if circumstance.as_paper:
            groups = paper_offers(source)
        else:
            offered = offers(source, self._scope(goal, may_add))
            groups = tuple(kept for group in offered if (kept := tuple(self._usable(group, counts))))
        meant = {name: circumstance.sender.weight(name) for name in catalogue()}
        return Problem(
            counts,
            groups,
            circumstance.weights(),
            level,
            goal,
            circumstance.banned,
            self.paper_constraints,
            meant,
            source.message.text,
        )

    def _scope(self, goal: Goal, may_add: bool) -> Scope:
        is_restricted = bool(self.circumstance.banned)
        return Scope(
            raising=goal.at_least and not is_restricted,
            matching=self.matching,
            may_add=may_add,
            ceremonial=self.matching or is_restricted or goal.value > _CEREMONY_ABOVE,
            courteous=goal.value > _BARE_BELOW and "Please.Start" not in self.circumstance.banned,
            varied=self.matching or is_restricted or self.thorough,
            # Whoever asks for a match, or for ceremony, minds an extra word less.
            thrift=0.25 if self.matching else 0.6 if goal.value > _CEREMONY_ABOVE else 1.0,
        )

    def _usable(self, group: Sequence[Option], counts: dict[str, int]) -> Iterator[Option]:
        for option in group:
            brought_in = {name for name, count in option.effect.items() if count > 0 and not counts.get(name)}
            if brought_in.isdisjoint(self.circumstance.unreliable | self.unfit):
                yield option

    def _plans(self, problem: Problem) -> list[Plan]:
        is_long = len(problem.text) > _LONG_MESSAGE
        if self.engine is not edit_engine:
            return self.planner(problem, 1)  # A model takes seconds for each plan.
        if self.circumstance.receiver.linear and not self.round_trip:
            return self.planner(problem, 2 if is_long else 12)
        each = 4 if (self.thorough or self.round_trip) and not is_long else 1
        plans: list[Plan] = []
        for error in _LEVEL_ERRORS[: 2 if is_long else None]:
            aimed = problem.aiming_at(replace(problem.goal, value=problem.goal.value - error))
            plans += [plan for plan in self.planner(aimed, each) if plan not in plans]
        return plans

    def _badness(self, scored: Scored, goal: Goal) -> tuple[int, float, int]:
        candidate, miss = scored.candidate, float(goal.miss(scored.level))
        # With a real round trip, what comes back is known, so an at-risk marker is no longer a risk.
        banned = self.circumstance.avoid if self.round_trip else self.circumstance.banned
        kept_banned = len(banned.intersection(self.circumstance.markers(candidate.analysis))) if banned else 0
        cost = candidate.plan.cost if candidate.plan else 0.0
        bonus = _REACHING_BONUS if is_reached(goal, scored.level) and not self.matching else 0.0
        size = sum(edit.end - edit.start + len(edit.replacement) for edit in candidate.edits)
        return kept_banned, round(miss + cost - bonus, 2), size


def is_reached(goal: Goal, level: float) -> bool:
    return bool(goal.miss(round(level, 3)) <= (0 if goal.at_least else TOLERANCE))
