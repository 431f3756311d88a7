"""A score's rubric and strategies as plain numbers, for a spreadsheet or a statistics program."""

from collections.abc import Mapping
from typing import Any

from tactful.measure.scoring import Rubric, Score
from tactful.strategies.catalogue import catalogue


def strategy_column(name: str) -> str:
    return f"strategy_{name.lower().replace('.', '_')}"


def flat_columns(record: Mapping[str, Any]) -> dict[str, float | None]:
    """`rubric_fluency` and so on, then 1 or 0 for each strategy. A message with no score has none of them."""
    is_scored = record.get("politeness", 0) is not None
    rubric = record.get("rubric") or {}
    scales = {f"rubric_{scale}": rubric.get(scale) for scale in Rubric.__slots__ if "rubric" in record}
    return scales | {
        strategy_column(name): int(name in record["strategies"]) if is_scored else None
        for name in sorted(catalogue())
    }


def flat_record(score: Score) -> dict[str, Any]:
    record = score.to_record()
    return record | flat_columns(record)
