"""Readers: how one person, or the average person, perceives a message."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from tactful.strategies.catalogue import catalogue


@dataclass(frozen=True)
class Reader:
    """Perceives politeness as an intercept plus a weight for each strategy present.

    A linear reader is just that sum, as in Fu et al. Any other reader adds it to the encoder's score,
    so its weights say how it differs from the average reader.
    """

    name: str
    weights: Mapping[str, float] = field(default_factory=dict)
    intercept: float = 0.0
    linear: bool = False
    description: str = ""

    def perceive(self, strategies: Set[str], encoder_score: float) -> float:
        own = self.intercept + sum(self.weights.get(name, 0.0) for name in sorted(strategies))
        return min(3.0, max(-3.0, own if self.linear else encoder_score + own))

    def weight(self, strategy: str) -> float:
        """What the strategy is expected to add for this reader. Planning uses it."""
        own = self.weights.get(strategy, 0.0)
        return own if self.linear else catalogue()[strategy].weight + own


DEFAULT_READER = Reader("default", description="The average person, as the encoder has learned to read.")
