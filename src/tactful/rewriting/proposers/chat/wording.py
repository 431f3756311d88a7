"""The marker planner draws up the plan, and a chat model puts it into words."""

from collections.abc import Iterator
from dataclasses import dataclass

from tactful.measure.judge import fallback_notice
from tactful.measure.notices import Notice
from tactful.rewriting.aim import TOLERANCE, Aim, Goal
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.checks import fault_in
from tactful.rewriting.choice import Scored, nearest_first
from tactful.rewriting.editing.source import Source
from tactful.rewriting.free_text.asking import Shown, ask_for_edits
from tactful.rewriting.free_text.checks import Original
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Stage
from tactful.rewriting.proposers.markers.planner import MarkerPlanner, may_add_courtesy
from tactful.services.chat.client import ChatModel, UnusableError
from tactful.strategies.catalogue import catalogue

_INSTRUCTIONS = """\
You edit the tone of a message by a plan. Make it sound as "tone" says: work in what is under "add", and \
take out what is under "remove". Use nothing under "avoid". Change little, and keep the order."""
_BLUNT = -0.3
_COST = -10.0  # The user named this model, so a wording of its that passes beats any plan.
_TONES = {1.2: "very polite", 0.7: "polite", 0.1: "neutral", -3.0: "plain and blunt"}


def _described(strategies: frozenset[str]) -> list[str]:
    return [f"{name}: {catalogue()[name].explanation}" for name in sorted(strategies)]


_SHOWN: Shown = [
    (
        {
            "tone": "polite",
            "add": _described(frozenset({"Subjunctive", "Please"})),
            "remove": _described(frozenset({"Command"})),
            "message": "The lift is stuck again. Call Omar before 9.",
        },
        "The lift is stuck again. Could you please call Omar before 9?",
    ),
    (
        {
            "tone": "very polite",
            "add": _described(frozenset({"Gratitude"})),
            "message": "Which room is mine?",
        },
        "Could you tell me which room is mine? Thank you!",
    ),
]


@dataclass(frozen=True)
class ChatWording:
    model: ChatModel
    planner: MarkerPlanner
    stage: Stage = "message"

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal | Notice]:
        if (goal := aim.goal) is None:
            return
        planned = nearest_first(Candidate.of(source), self.planner.propose(source, aim), aim, goal)[0]
        # With no plan, only a blunt message is worth a request: a plain statement is not padded.
        is_blunt = may_add_courtesy(source, aim) and planned.level < min(_BLUNT, goal.value - TOLERANCE)
        if planned.candidate.edits or is_blunt:
            try:
                yield self._written(source, aim, goal, planned)
            except UnusableError as fault:
                yield fallback_notice(fault)

    def _written(self, source: Source, aim: Aim, goal: Goal, planned: Scored) -> Proposal:
        guide, waives = planned.candidate.analysis, self.planner.waives
        had, wanted = source.analysis.strategies, guide.strategies
        banned = aim.circumstance.banned | (aim.manner.unfit - had)
        plan = {"add": wanted - had, "remove": had - wanted, "avoid": banned}
        tone = next((name for floor, name in _TONES.items() if goal.value >= floor), "plain and blunt")
        task = {"tone": tone} | {key: _described(names) for key, names in plan.items() if names}

        def fault(answer: Proposal) -> str | None:
            """The pipeline makes the checks too. Here, a fault can be told to the model for another try."""
            proposal = Proposal(source, answer.edits, waives=waives)
            if found := fault_in(proposal):
                return found
            if used := banned & (proposal.after.analysis.strategies - wanted):
                return f"it uses {', '.join(sorted(used))}, which must be avoided"
            (level,) = aim.circumstance.levels([proposal.after.analysis])
            falls_short = goal.is_reached(planned.level) and not goal.is_reached(level)
            # It may be a little worse than the plan, but must be better than no edit.
            slack = TOLERANCE if planned.candidate.edits else -TOLERANCE
            if falls_short or goal.miss(level) > goal.miss(planned.level) + slack:
                return "it is not polite enough" if level < goal.value else "it is too polite"
            return None

        original = Original(source, guide, "politeness")
        edits = ask_for_edits(self.model, original, _INSTRUCTIONS, _SHOWN, task, fault)
        return Proposal(source, edits, _COST, plan=planned.candidate.plan, waives=waives)
