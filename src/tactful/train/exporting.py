"""Writes a torch module as an 8-bit ONNX graph, and reads such a graph's weights back to train on."""

import logging
import warnings
import zlib
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import torch

from tactful._storage import atomic_path
from tactful.models.sessions import PACKED, unpacked
from tactful.train.linear_layers import computed_by

_GZIP = 31


def export_graph(
    module: Any,
    samples: Mapping[str, Any],
    outputs: Sequence[str],
    axes: Mapping[str, Mapping[int, str]],
    path: Path,
) -> None:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    with TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        full, small = Path(folder) / "full.onnx", Path(folder) / "small.onnx"
        torch.onnx.export(
            module.eval(),
            tuple(samples.values()),
            full,
            input_names=list(samples),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        model = onnx.load(full)
        _name_matrices(model.graph, module)
        logging.disable(logging.WARNING)  # The quantiser's advice on image models.
        try:
            # Seven-bit weights cannot overflow on processors without VNNI, so every machine computes alike.
            quantize_dynamic(model, small, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
        finally:
            logging.disable(logging.NOTSET)
        write_graph(onnx.load(small), path)


def scaled_by_row(module: Any) -> AbstractContextManager[None]:
    """The graph rounds a whole input by one scale, so each piece is first made as large as the rest."""

    def forward(layer: Any, inputs: Any) -> Any:
        sizes = inputs.abs().amax(dim=-1, keepdim=True)
        return torch.nn.functional.linear(inputs / sizes, layer.weight) * sizes + layer.bias

    return computed_by(forward, module)


def write_graph(model: Any, path: Path) -> None:
    content = model.SerializeToString()
    if path.suffix == PACKED:
        # Weights never repeat, so a search for repeats would only make the file larger.
        packer = zlib.compressobj(wbits=_GZIP, memLevel=9, strategy=zlib.Z_HUFFMAN_ONLY)
        content = packer.compress(content) + packer.flush()
    with atomic_path(path) as partial:
        partial.write_bytes(content)


def read_graph(path: Path) -> Any:
    return onnx.load_from_string(unpacked(path))


def load_graph(network: Any, path: Path) -> dict[str, Any]:
    """Give the network the weights that the graph names, as near as 8 bits have them. Returns them all."""
    stored = {
        tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in read_graph(path).graph.initializer
    }
    rng = np.random.default_rng(0)
    for name in [name.removesuffix("_quantized") for name in stored if name.endswith("_quantized")]:
        values, zero, scale = (stored.pop(f"{name}_{part}") for part in ("quantized", "zero_point", "scale"))
        # Weights that all sat mid-step would be rounded back there, and a short training would be lost.
        # The step that counts is the next export's, which is finer than a packed graph's.
        step = np.abs(values).max(axis=0) / np.float32(64) if name.endswith(".T") else 0
        spread = step * rng.uniform(-0.45, 0.45, values.shape).astype(np.float32)
        stored[name] = (values.astype(np.float32) - zero + spread) * scale
    with torch.no_grad():
        for name, weight in network.named_parameters():
            found = stored[f"{name}.T"].T if f"{name}.T" in stored else stored.get(name)
            if found is not None and weight.requires_grad:
                weight[: len(found)] = torch.tensor(found)
    return stored


def _name_matrices(graph: Any, module: Any) -> None:
    """The exporter transposes each linear layer's matrix, and gives it a number for a name."""
    names = {
        weight.detach()[:, 0].numpy().tobytes(): f"{name}.T"
        for name, weight in module.named_parameters()
        if weight.dim() == 2
    }
    renamed = {}
    for tensor in graph.initializer:
        if tensor.name.startswith("onnx::MatMul") and len(tensor.dims) == 2:
            name = names.get(onnx.numpy_helper.to_array(tensor)[0].tobytes(), tensor.name)
            renamed[tensor.name] = tensor.name = name
    # A layer's second use goes through a copy, which the quantiser would leave at full size.
    for copy in [node for node in graph.node if node.op_type == "Identity" and node.input[0] in renamed]:
        renamed[copy.output[0]] = renamed[copy.input[0]]
        graph.node.remove(copy)
    for node in graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]
