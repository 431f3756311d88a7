"""The marker planner as a proposer: it draws up plans for the goal, and puts each into words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from tactful.english.patterns import HEDGED_ORDER
from tactful.rewriting.aim import Aim, Goal
from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.source import Source
from tactful.rewriting.leftovers import takes_no_courtesy
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Stage
from tactful.rewriting.proposers.markers.exact import best_plans
from tactful.rewriting.proposers.markers.offers import Scope, offers
from tactful.rewriting.proposers.markers.problem import Option, Plan, Problem, Solver
from tactful.strategies.catalogue import catalogue, strategies_with
from tactful.text.edits import Edit

# Strategy weights only approximate the encoder, so plans are also drawn for levels around the present one.
_LEVEL_ERRORS = (0.0, -0.15, 0.15, -0.3, -0.6, 0.3)
_LONG_MESSAGE = 2000
_CEREMONY_ABOVE, _BARE_BELOW = 1.0, 0.15

# Puts a plan into words. Each way of doing so is one list of edits.
Engine = Callable[[Source, Plan, Circumstance], Sequence[Sequence[Edit]]]


def edit_engine(source: Source, plan: Plan, circumstance: Circumstance) -> Sequence[Sequence[Edit]]:
    return [draft(source, [change for option in plan.options for change in option.changes])]


def may_add_courtesy(source: Source, aim: Aim) -> bool:
    return not takes_no_courtesy(source)


@dataclass(frozen=True)
class MarkerPlanner:
    solver: Solver = best_plans
    engine: Engine = edit_engine
    stage: Stage = "message"
    waives: ClassVar[frozenset[str]] = frozenset()

    @property
    def is_cheap(self) -> bool:
        return self.engine is edit_engine

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal]:
        yield from filter(_hedges_no_order, self.planned(source, aim))
        yield Proposal(source, ())  # The message may be better as it is.

    def planned(self, source: Source, aim: Aim) -> Iterator[Proposal]:
        for plan in self._plans(self.problem(source, aim, aim.goal), aim) if aim.goal else ():
            for edits in self.engine(source, plan, aim.circumstance):
                yield Proposal(source, edits, plan.cost, plan=plan, waives=self.waives)

    def problem(self, source: Source, aim: Aim, goal: Goal) -> Problem:
        circumstance = aim.circumstance
        return Problem(
            circumstance.markers(source.analysis),
            self.options(source, aim, goal),
            circumstance.weights(),
            circumstance.expected(source.analysis),
            goal,
            circumstance.banned,
            meant_weights={name: circumstance.sender.weight(name) for name in catalogue()},
            text=source.message.text,
        )

    def options(self, source: Source, aim: Aim, goal: Goal) -> tuple[tuple[Option, ...], ...]:
        """What fits the message, less whatever would bring in a strategy that the aim rules out."""
        present = aim.circumstance.markers(source.analysis)
        barred = aim.barred.difference(present)

        def is_usable(option: Option) -> bool:
            return not any(count > 0 and name in barred for name, count in option.effect.items())

        groups = (tuple(filter(is_usable, group)) for group in offers(source, _scope(source, aim, goal)))
        return tuple(group for group in groups if group)

    def _plans(self, problem: Problem, aim: Aim) -> list[Plan]:
        is_long, round_trip = len(problem.text) > _LONG_MESSAGE, aim.circumstance.round_trip
        if not self.is_cheap:
            return self.solver(problem, 1)  # A model takes seconds for each plan.
        if aim.circumstance.receiver.linear and not round_trip:
            return self.solver(problem, 2 if is_long else 12)
        each = 4 if (aim.varied or round_trip) and not is_long else 1
        plans: list[Plan] = []
        for error in _LEVEL_ERRORS[: 2 if is_long else None]:
            aimed = problem.aiming_at(replace(problem.goal, value=problem.goal.value - error))
            plans += [plan for plan in self.solver(aimed, each) if plan not in plans]
        return plans


def _hedges_no_order(proposal: Proposal) -> bool:
    """A plan may hedge a question, and also make an order of it: "Please possibly send it"."""
    if proposal.plan is None or len(proposal.plan.options) < 2 or "Hedges" not in proposal.plan.strategies:
        return True
    return any(proposal.before.view.matches(HEDGED_ORDER)) or not any(
        proposal.after.view.matches(HEDGED_ORDER)
    )


def _scope(source: Source, aim: Aim, goal: Goal) -> Scope:
    banned, matching = aim.circumstance.banned, aim.level == "meant"
    return Scope(
        raising=goal.at_least and not banned,
        matching=matching,
        may_add=may_add_courtesy(source, aim),
        ceremonial=matching or bool(banned) or goal.value > _CEREMONY_ABOVE,
        courteous=goal.value > _BARE_BELOW and "Please.Start" not in banned,
        varied=matching or bool(banned) or aim.varied,
        # "No rush" may lose its warmth on the way, and still says something.
        spared=banned - aim.circumstance.avoid - strategies_with("please"),
        # Whoever asks for a match, or for ceremony, minds an extra word less.
        thrift=0.25 if matching else 0.6 if goal.value > _CEREMONY_ABOVE else 1.0,
    )
