"""Batches of like length, so that little time goes on padding."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import torch

Row = TypeVar("Row")


def batched(
    rows: Iterable[Row],
    length: Callable[[Row], float],
    room: int,
    rng: random.Random,
    size: Callable[[Row], float] | None = None,
) -> list[list[Row]]:
    """Shuffled batches whose sizes, or else lengths, add up to about `room`."""
    batches: list[list[Row]] = [[]]
    filled = 0.0
    for row in sorted(rows, key=lambda row: length(row) + rng.random()):
        if filled >= room:
            batches.append([])
            filled = 0.0
        batches[-1].append(row)
        filled += (size or length)(row)
    rng.shuffle(batches)
    return [batch for batch in batches if batch]


def padded(rows: Sequence[Sequence[float]], filler: float, device: Any) -> Any:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)
