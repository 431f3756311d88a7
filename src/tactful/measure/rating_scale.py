"""The scale that someone rated on, and how it maps to politeness."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from tactful.errors import TactfulError

_NUMBER = r"([-+]?\d{1,9}(?:\.\d{1,9})?)"
_RANGE = re.compile(rf"{_NUMBER} ?(?:\.\.|to|[-–:]) ?{_NUMBER}")


@dataclass(frozen=True, slots=True)
class RatingScale:
    """`rudest` may be the larger number, for a scale on which 1 is best."""

    rudest: float
    politest: float

    @classmethod
    def parse(cls, text: str) -> "RatingScale":
        ends = _RANGE.fullmatch(text.strip().replace("−", "-"))
        if not ends or float(ends[1]) == float(ends[2]):
            raise TactfulError(f"{text!r} is not a scale. Give its rudest and politest ratings, as in 1..7.")
        return cls(float(ends[1]), float(ends[2]))

    @classmethod
    def evident_from(cls, ratings: Collection[float]) -> "RatingScale":
        """Tactful's own scale, if the ratings plainly use it. Those of 1 to 5 could be out of 7 or 10."""
        low, high = min(ratings), max(ratings)
        if -3 <= low < -2 and 2 < high <= 3:
            return cls(-3, 3)
        raise TactfulError(
            f"The ratings run from {low:g} to {high:g}, which does not tell their scale. "
            "Give its rudest and politest ratings with --scale, as in --scale 1..7 or --scale -3..3."
        )

    def __contains__(self, rating: float) -> bool:
        return min(self.rudest, self.politest) <= rating <= max(self.rudest, self.politest)

    def __str__(self) -> str:
        return f"{self.rudest:g}..{self.politest:g}"

    def politeness(self, rating: float) -> float:
        """The rating on the scale of -3 to 3."""
        return 6 * ((rating - self.rudest) / (self.politest - self.rudest)) - 3
