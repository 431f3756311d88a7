"""What a rewrite is to achieve, and for whom."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.formality import Formality
from tactful.rewriting.editing.source import Source
from tactful.text.edits import Edit

TOLERANCE = 0.15


@dataclass(frozen=True)
class Goal:
    """A politeness to come near, or to reach at least."""

    value: float
    at_least: bool = False

    def miss(self, level: NDArray[np.float64] | float) -> NDArray[np.float64]:
        return np.maximum(self.value - level, 0.0) if self.at_least else np.abs(self.value - level)

    def is_reached(self, level: float) -> bool:
        return bool(self.miss(round(level, 3)) <= (0 if self.at_least else TOLERANCE))


LEVELS = {"neutral": Goal(0.35), "polite": Goal(0.8, at_least=True), "very-polite": Goal(1.2, at_least=True)}
# "meant" is what the sender meant, and "same" leaves the politeness alone.
Level = Goal | Literal["direct", "firm", "meant", "same"]


@dataclass(frozen=True)
class Manner:
    """What the writer's role allows. The default is a person's; a bot's reply has its own."""

    unfit: frozenset[str] = frozenset()  # Strategies that may stay, and may not be added.
    is_enough: Callable[[Source], bool] | None = None  # The message needs no more, whatever its score.
    allows: Callable[[Sequence[Edit]], bool] | None = None


@dataclass(frozen=True)
class Aim:
    level: Level
    circumstance: Circumstance = field(default_factory=Circumstance)
    formality: Formality | None = None
    keep: tuple[str, ...] = ()
    manner: Manner = Manner()
    varied: bool = False  # More wordings are wanted than the likeliest few.
    meant: Goal | None = None  # The rewriter fills this in for each message, where the level is "meant".

    @property
    def goal(self) -> Goal | None:
        """The number to aim at. `direct`, `firm` and `same` have none."""
        return self.level if isinstance(self.level, Goal) else self.meant

    @property
    def wants_courtesy(self) -> bool:
        """Whether a level was named at which no rudeness has a place."""
        return self.level.value >= 0 if isinstance(self.level, Goal) else self.level == "firm"

    @property
    def barred(self) -> frozenset[str]:
        """Strategies that may stay if they are there, and may not be added."""
        return self.circumstance.unreliable | self.manner.unfit

    def is_enough(self, source: Source) -> bool:
        return self.manner.is_enough is not None and self.manner.is_enough(source)

    def is_reached(self, goal: Goal, source: Source, level: float) -> bool:
        """A generous reader may rate a sting highly, but a message with one has never arrived."""
        return goal.is_reached(level) and not (self.wants_courtesy and source.stings)
