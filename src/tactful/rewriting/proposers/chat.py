"""The built-in engine draws up the plan, and a chat model puts it into words."""

from dataclasses import dataclass, field, replace

from tactful.measure.analysis import Analysis
from tactful.measure.judge import fallback_notice
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.checks import fault_in
from tactful.rewriting.free_text.asking import Shown, ask_for_edits
from tactful.rewriting.free_text.checks import Original
from tactful.rewriting.proposers.markers.planner import TOLERANCE, Scored, Search, is_reached
from tactful.rewriting.proposers.markers.problem import Goal
from tactful.services.chat.client import ChatModel, UnusableError
from tactful.strategies.catalogue import catalogue

_INSTRUCTIONS = """\
You edit the tone of a message by a plan. Make it sound as "tone" says: work in what is under "add", and \
take out what is under "remove". Use nothing under "avoid". Change little, and keep the order."""
_BLUNT = -0.3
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
class ChatSearch(Search):
    model: ChatModel = field(kw_only=True)

    def ranked(self, start: Candidate, goal: Goal, may_add: bool) -> list[Scored]:
        """The model's version and then the built-in engine's, or only those and a warning."""
        built_in = super().ranked(start, goal, may_add)
        best = built_in[0]
        # With no plan, only a blunt message is worth a request: a plain statement is not padded.
        is_blunt = may_add and best.level < min(_BLUNT, goal.value - TOLERANCE)
        if best.candidate.text == start.text and not is_blunt:
            return built_in
        try:
            return [self._written(start, goal, best), *built_in]
        except UnusableError as fault:
            warnings = (fallback_notice(fault),)
            return [Scored(replace(each.candidate, warnings=warnings), each.level) for each in built_in]

    def _written(self, start: Candidate, goal: Goal, planned: Scored) -> Scored:
        circumstance, guide = self.circumstance, planned.candidate.analysis
        had, wanted = start.analysis.strategies, guide.strategies
        banned = circumstance.banned | (self.unfit - had)
        plan = {"add": wanted - had, "remove": had - wanted, "avoid": banned}
        tone = next((name for floor, name in _TONES.items() if goal.value >= floor), "plain and blunt")
        task = {"tone": tone} | {key: _described(names) for key, names in plan.items() if names}

        def fault(candidate: Analysis) -> str | None:
            if found := fault_in(start.current, candidate, circumstance.as_paper):
                return found
            if used := banned & (candidate.strategies - wanted):
                return f"it uses {', '.join(sorted(used))}, which must be avoided"
            level = self.levels([candidate])[0]
            falls_short = is_reached(goal, planned.level) and not is_reached(goal, level)
            # It may be a little worse than the plan, but must be better than no edit.
            slack = TOLERANCE if planned.candidate.text != start.text else -TOLERANCE
            if falls_short or goal.miss(level) > goal.miss(planned.level) + slack:
                return "it is not polite enough" if level < goal.value else "it is too polite"
            return None

        original = Original(start.current, guide, "politeness")
        edits = ask_for_edits(self.model, original, _INSTRUCTIONS, _SHOWN, task, fault)
        candidate = start.edited(edits, planned.candidate.plan, circumstance.as_paper) or planned.candidate
        return Scored(candidate, self.levels([candidate.analysis])[0])
