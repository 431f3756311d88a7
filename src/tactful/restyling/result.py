"""What a restyling returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from tactful._notebook import Shown
from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice
from tactful.measure.scoring import DIGITS
from tactful.rewriting.result import Status
from tactful.text.edits import Edit


@dataclass(frozen=True, slots=True, order=True)
class StyleScores:
    """The three scales of the rubric that make a style, each from 1 to 5."""

    fluency: float
    politeness: float
    diversity: float

    @classmethod
    def of(cls, analysis: Analysis) -> "StyleScores":
        return cls(
            *(round(analysis.scores[s], DIGITS) for s in ("fluency", "rubric_politeness", "diversity"))
        )

    def __iter__(self) -> Iterator[float]:
        return iter((self.fluency, self.politeness, self.diversity))

    def stepped(self, steps: int) -> "StyleScores":
        return StyleScores(*(round(min(5.0, max(1.0, score + steps)), DIGITS) for score in self))


@dataclass(frozen=True, slots=True)
class Restyle(Shown):
    """A message, the same in another style, and its scores before and after."""

    text: str
    rewrite: str
    edits: tuple[Edit, ...]
    target: StyleScores
    before: StyleScores
    after: StyleScores
    status: Status
    warnings: tuple[Notice, ...] = ()

    def __str__(self) -> str:
        return self.rewrite

    def to_record(self) -> dict[str, Any]:
        """The fields that the command line adds to a JSON Lines record."""
        fields = asdict(self)
        return {k: list(v) if isinstance(v, tuple) else v for k, v in fields.items() if k != "text"}
