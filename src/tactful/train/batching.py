"""Batches of like length, so that little time goes on padding."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import torch

Row = TypeVar("Row")


def batched(
    rows: Iterable[Row], length: Callable[[Row], float], room: int, rng: random.Random
) -> list[list[Row]]:
    """Shuffled batches whose lengths add up to about `room`."""
    batches: list[list[Row]] = [[]]
    for row in sorted(rows, key=lambda row: length(row) + rng.random()):
        if len(batches[-1]) * length(row) >= room:
            batches.append([])
        batches[-1].append(row)
    rng.shuffle(batches)
    return [batch for batch in batches if batch]


def padded(rows: Sequence[Sequence[float]], filler: float, device: Any) -> Any:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)
