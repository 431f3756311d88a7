"""A score that says what each group of features adds to its formality."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tactful.measure.scoring import Score


@dataclass(frozen=True, kw_only=True)
class ExplainedScore(Score):
    contributions: Mapping[str, float]

    def to_record(self) -> dict[str, Any]:
        return super().to_record() | {"contributions": dict(self.contributions)}
