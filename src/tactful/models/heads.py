"""The encoder's heads, and the small layer that makes a message's politeness of its sentences'."""

import numpy as np
from numpy.typing import NDArray

from tactful.models.pieces import ACTS, MEASURES, POOLING, STINGS, TAGS, TRAITS, TROUBLES
from tactful.strategies.catalogue import paper_strategies

Floats = NDArray[np.float32]

MOST_LIFT = 0.9
MOST_DRAG = 0.3  # How far below its bluntest sentence a run of blunt ones can take a message.
STING_ALLOWANCE = 0.2  # The most that courtesy elsewhere adds to a sentence that stings.


def head_labels() -> dict[str, list[str]]:
    heads = {
        "scores": MEASURES,
        "tags": TAGS,
        "acts": ACTS,
        "sites": paper_strategies(),
        "troubles": TROUBLES,
        "traits": TRAITS,
        "stings": STINGS,
        "pooling": POOLING,
    }
    return {name: list(labels) for name, labels in heads.items()}


def pooled_politeness(politeness: Floats, stinging: Floats, pooling: Floats) -> float:
    """A weighted mean, lifted by courtesies that add up, and held down by the sentence that stings most."""
    shares = softmax(pooling[:, 0], axis=0)
    level = shares @ politeness + MOST_LIFT * np.tanh((1 - shares) @ pooling[:, 1])
    level = max(level, politeness.min() - MOST_DRAG)
    sureness = np.clip((stinging - 0.35) / 0.3, 0, 1)
    return float(level - (sureness * np.maximum(level - politeness - STING_ALLOWANCE, 0)).max())


def softmax(values: Floats, axis: int) -> Floats:
    powers = np.exp(values - values.max(axis=axis, keepdims=True))
    shares: Floats = powers / powers.sum(axis=axis, keepdims=True)
    return shares


def sigmoid(values: Floats) -> Floats:
    return np.asarray((1 + np.tanh(values / 2)) / 2, dtype=np.float32)
