"""A chat model as the restyler, as in Zhang and Yu's own work."""

from dataclasses import asdict, dataclass
from functools import partial

from tactful.english.terse import FILLERS, LIGHT_VERBS, PRAISE
from tactful.english.verbs import WANTING
from tactful.measure.analysis import Analysis
from tactful.measure.judge import fallback_notice
from tactful.restyling.checks import fault_in_restyle
from tactful.restyling.engine import Attempt, Engine, Task
from tactful.restyling.free_text.asking import ask_for_edits
from tactful.restyling.free_text.checks import Original
from tactful.restyling.result import StyleScores
from tactful.rewriting.proposal import Proposal
from tactful.services.chat.client import ChatModel, UnusableError
from tactful.services.chat.editing import Shown
from tactful.text.edits import apply_edits

_SCALES = """
"now" and "target" rate fluency, politeness and diversity of wording, from 1 to 5. Move it to the target."""
_INSTRUCTIONS = {
    "minimal": "You retype a message as a person in a hurry types to a chatbot: no courtesies, few small "
    "words, little punctuation, no capitals. Every word that tells what the writer wants stays.",
    "enriched": "You retype a message as a careful, courteous person would: whole sentences, correct "
    "spelling and punctuation, and a polite frame around what is asked.",
}
_SPARED = {"minimal": LIGHT_VERBS | FILLERS | PRAISE, "enriched": frozenset(WANTING)}
_FULL, _TERSE = StyleScores(5, 4, 3), StyleScores(2, 2, 2)
_PAIRS = [
    ("Hello, could you please move my booking to Friday?", "move booking to Friday"),
    ("My printer does not connect. How do I reset it, please?", "printer not connect how reset"),
]


def _scores(now: StyleScores, target: StyleScores) -> dict[str, dict[str, int]]:
    both = {"now": asdict(now), "target": asdict(target)}
    return {name: {scale: round(value) for scale, value in each.items()} for name, each in both.items()}


_SHOWN: dict[str, Shown] = {
    "minimal": [({**_scores(_FULL, _TERSE), "message": full}, terse) for full, terse in _PAIRS],
    "enriched": [({**_scores(_TERSE, _FULL), "message": terse}, full) for full, terse in _PAIRS],
}


@dataclass(frozen=True)
class ChatRestyler:
    model: ChatModel
    built_in: Engine

    def __call__(self, task: Task) -> Attempt:
        fallback = self.built_in(task)
        guide = Analysis.of(apply_edits(task.text, fallback.edits))
        try:
            edits = ask_for_edits(
                self.model,
                Original(task.source, guide, task.direction, _SPARED[task.direction]),
                _INSTRUCTIONS[task.direction] + _SCALES,
                _SHOWN[task.direction],
                _scores(task.before, task.target),
                partial(_fault_in, task),
                task.random().getrandbits(31) if task.seed or task.copy else None,
            )
        except UnusableError as fault:
            return Attempt(fallback.edits, (*fallback.warnings, fallback_notice(fault)))
        return Attempt(edits)


def _fault_in(task: Task, proposal: Proposal) -> str | None:
    if fault := fault_in_restyle(proposal):
        return fault
    rise = sum(StyleScores.of(proposal.after.analysis)) - sum(task.before)
    if task.direction == "minimal":
        return "it is no terser than the message" if rise >= 0 else None
    return "it is no fuller than the message" if rise <= 0 else None
