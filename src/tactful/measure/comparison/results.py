"""What a comparison found. Every pair is (A, B), and every difference is A less B."""

from dataclasses import asdict, dataclass
from typing import Any

from tactful.measure.comparison.inference import Estimate
from tactful.measure.comparison.measures import Measure
from tactful.measure.comparison.tally import Example, Origin

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    messages: int
    groups: int | None
    left_out: dict[str, int]
    read: Origin | None


@dataclass(frozen=True, slots=True)
class ScoreDifference:
    measure: Measure
    means: tuple[float, ...]
    deviations: tuple[float, ...]
    difference: Estimate
    relative_difference: float | None  # A share of B's mean. None on a scale that crosses zero.
    effect_size: Estimate | None  # Hedges' g. None when neither side varies.
    degrees_of_freedom: float | None
    p: float
    p_corrected: float
    significant: bool
    histograms: tuple[tuple[int, ...], ...]  # Equal bins from the lowest score of the scale to the highest.
    examples: tuple[tuple[Example, ...], ...]  # The highest of the higher side, and the lowest of the other.


@dataclass(frozen=True, slots=True)
class StrategyDifference:
    strategy: str
    counts: tuple[int, ...]
    rates: tuple[float, ...]
    log_odds: Estimate
    p: float
    p_corrected: float
    significant: bool
    examples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    sides: tuple[Side, ...]
    alpha: float
    scores: tuple[ScoreDifference, ...]
    strategies: tuple[StrategyDifference, ...]  # Those that occur at all, the clearest difference first.
    notes: tuple[str, ...]

    @property
    def tests(self) -> int:
        return len(self.scores) + len(self.strategies)

    @property
    def findings(self) -> int:
        return sum(row.significant for row in self.scores) + sum(row.significant for row in self.strategies)

    def most_telling(self, count: int = 3) -> list[ScoreDifference]:
        """The significant scores with the largest effects or, if there is none, the single largest effect."""
        ranked = sorted(self.scores, key=lambda row: -abs(row.effect_size.value) if row.effect_size else 0)
        return [row for row in ranked if row.significant][:count] or ranked[:1]

    def to_record(self) -> dict[str, Any]:
        """What `tactful compare` writes as JSON."""
        record: dict[str, Any] = rounded(asdict(self))
        record["most_telling"] = [row.measure.name for row in self.most_telling()]
        return {"kind": "comparison", "format": FORMAT, "tests": self.tests} | record


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [rounded(item) for item in value]
    return float(f"{value:.6g}") if isinstance(value, float) else value
