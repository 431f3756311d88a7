"""Has linear layers compute in another way for a while, keeping their weights and their names."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch


@contextmanager
def computed_by(forward: Callable[[Any, Any], Any], network: Any, least_width: int = 0) -> Iterator[None]:
    """`forward` is given the layer and its inputs."""
    linear = (layer for layer in network.modules() if isinstance(layer, torch.nn.Linear))
    chosen = [layer for layer in linear if min(layer.weight.shape) >= least_width]
    for layer in chosen:
        layer.forward = partial(forward, layer)
    try:
        yield
    finally:
        for layer in chosen:
            del layer.forward
