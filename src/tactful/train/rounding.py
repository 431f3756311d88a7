"""Rounds an 8-bit graph's matrices to fewer levels, so that its file packs to about half the size.

It runs as fast as before. Each rounding error is made up for by the weights that are still to be rounded,
as far as their inputs are alike (Frantar et al. 2022).
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import onnx
import torch

_DAMPING, _BLOCK = 0.05, 128
_MOST_LEVELS = 63  # Each side of zero. More could overflow on a processor without VNNI.
_LEAST_WIDTH = 256  # A narrower layer is a head, which is small and should be exact.


def coarsen(model: Any, feeds: Iterable[Mapping[str, np.ndarray]], step: float) -> None:
    """`step` is in standard deviations of a column. At 0.25 a weight takes about four bits."""
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    for name, moments in _second_moments(model, feeds).items():
        tensors = stored[name], stored[name.removesuffix("quantized") + "scale"]
        levels, scales = (torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in tensors)
        matrix = levels * scales
        scales = torch.maximum(step * matrix.std(dim=0), matrix.abs().amax(dim=0) / _MOST_LEVELS)
        for tensor, values in zip(tensors, (_rounded(matrix / scales, moments), scales), strict=True):
            tensor.CopyFrom(onnx.numpy_helper.from_array(values.numpy(), tensor.name))


def _second_moments(model: Any, feeds: Iterable[Mapping[str, np.ndarray]]) -> dict[str, Any]:
    """Of what goes into each wide matrix."""
    import onnxruntime

    graph = model.graph
    wide = {t.name for t in graph.initializer if len(t.dims) == 2 and min(t.dims) >= _LEAST_WIDTH}
    unrounded = {n.output[0]: n.input[0] for n in graph.node if n.op_type == "DynamicQuantizeLinear"}
    inputs: dict[str, str] = {}
    for node in graph.node:
        if node.op_type == "MatMulInteger" and node.input[1] in wide:
            inputs.setdefault(node.input[1], unrounded[node.input[0]])
    names = sorted(set(inputs.values()))
    graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session = onnxruntime.InferenceSession(model.SerializeToString())
    del graph.output[-len(names) :]
    moments = {}
    seen = [session.run(names, feed) for feed in feeds]
    for name, values in zip(names, zip(*seen, strict=True), strict=True):
        rows = torch.cat([torch.from_numpy(value).flatten(0, -2) for value in values])
        moments[name] = rows.T @ rows
    return {matrix: moments[name] for matrix, name in inputs.items()}


def _rounded(matrix: Any, moments: Any) -> Any:
    """The rows with the largest inputs go first, while there are many left to make up for them."""
    order = moments.diag().argsort(descending=True)
    matrix, moments = matrix[order], moments[order][:, order].double()
    moments += _DAMPING * moments.diag().median() * torch.eye(len(order))
    spread = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(moments)), upper=True)
    spread = (spread / spread.diag()[:, None]).float()
    for first in range(0, len(matrix), _BLOCK):
        stop = min(first + _BLOCK, len(matrix))
        errors = torch.zeros(stop - first, matrix.shape[1])
        for row in range(first, stop):
            wanted = matrix[row] - spread[first:row, row] @ errors[: row - first]
            matrix[row] = wanted.round().clamp(-_MOST_LEVELS, _MOST_LEVELS)
            errors[row - first] = wanted - matrix[row]
        matrix[stop:] -= spread[first:stop, stop:].T @ errors
    return matrix[order.argsort()].to(torch.int8)
