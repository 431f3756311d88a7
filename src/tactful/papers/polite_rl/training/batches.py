"""Shuffled batches that hold little padding."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

Example = TypeVar("Example")

_POOL = 8


def batches(
    examples: Sequence[Example], size: int, length: Callable[[Example], int], rng: random.Random
) -> list[list[Example]]:
    """One pass. Examples are sorted by length only within pools, so the batches differ at each pass."""
    shuffled, found = rng.sample(examples, len(examples)), []
    for first in range(0, len(shuffled), size * _POOL):
        pool = sorted(shuffled[first : first + size * _POOL], key=length)
        found += [pool[start : start + size] for start in range(0, len(pool), size)]
    rng.shuffle(found)
    return found
