"""The scores that are compared."""

from dataclasses import dataclass

from tactful.errors import TactfulError
from tactful.measure.scoring import Score


@dataclass(frozen=True, slots=True)
class Measure:
    name: str  # Its path in a record from `tactful score`.
    label: str
    lowest: int
    highest: int

    def of(self, score: Score) -> float:
        owner, _, field = self.name.rpartition(".")
        if score.rubric is None:
            raise TactfulError("A comparison needs every score. Score the messages without only_strategies.")
        return float(getattr(score.rubric if owner else score, field))


MEASURES = (
    Measure("politeness", "Politeness", -3, 3),
    Measure("formality", "Formality", -3, 3),
    Measure("rubric.fluency", "Fluency", 1, 5),
    Measure("rubric.politeness", "Courtesy", 1, 5),
    Measure("rubric.diversity", "Word variety", 1, 5),
    Measure("rubric.informativeness", "Detail", 1, 5),
    Measure("rubric.clarity", "Clarity", 1, 5),
    Measure("rubric.emotion", "Emotion", 1, 5),
)
