"""Linear layers that multiply in eight bits, which trains about twice as fast on a processor with VNNI.

The weights and their updates keep full precision. Only what goes into each product is rounded.
"""

import shutil
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import torch

from tactful.train.linear_layers import computed_by

_LEAST_WIDTH = 256  # A narrower layer is a head, which is cheap and should be exact.


def is_faster() -> bool:
    """The rounding eats the gain unless a compiler fuses it."""
    return bool(not torch.cuda.is_available() and torch.cpu._is_vnni_supported() and shutil.which("g++"))


def eight_bit_products(network: Any) -> AbstractContextManager[None]:
    return computed_by(_forward, network, _LEAST_WIDTH)


def _forward(layer: Any, inputs: Any) -> Any:
    return _Product.apply(inputs.flatten(0, -2), layer.weight, layer.bias).unflatten(0, inputs.shape[:-1])


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Any, weight: Any, bias: Any) -> Any:
        (rows, row_steps), (matrix, steps) = _by_row(inputs.detach()), _by_row(weight.detach())
        context.save_for_backward(inputs, matrix, steps)
        return _scaled(torch._int_mm(rows, matrix.T), row_steps, steps.T).add_(bias)

    @staticmethod
    def backward(context: Any, slopes: Any) -> Any:
        inputs, matrix, steps = context.saved_tensors
        # A product's steps may not vary along the axis that it sums over, so each has its own rounding.
        rows, row_steps, left, left_steps = _both_ways(slopes.contiguous(), steps)
        right, right_steps = _by_column(inputs.detach())
        of_weight = _scaled(torch._int_mm(left.T, right), left_steps.T, right_steps)
        return torch._int_mm(rows, matrix) * row_steps, of_weight, slopes.sum(dim=0)


_fused = partial(torch.compile, dynamic=True)


@_fused
def _by_row(values: Any) -> tuple[Any, Any]:
    return _rounded(values, 1)


@_fused
def _by_column(values: Any) -> tuple[Any, Any]:
    return _rounded(values, 0)


@_fused
def _both_ways(slopes: Any, steps: Any) -> tuple[Any, ...]:
    return *_rounded(slopes * steps.T, 1), *_rounded(slopes, 0)


@_fused
def _scaled(whole: Any, row_steps: Any, column_steps: Any) -> Any:
    return whole * row_steps * column_steps


def _rounded(values: Any, axis: int) -> tuple[Any, Any]:
    """Whole numbers up to 127, and the size of one step along the axis."""
    steps = values.abs().amax(axis, keepdim=True).clamp(min=1e-30) / 127
    return (values * steps.reciprocal()).round().to(torch.int8), steps
