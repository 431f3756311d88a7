"""The reworder as two ONNX graphs: one reads a sentence, and one writes the next piece of each beam."""

from pathlib import Path
from typing import Any

import numpy as np
import torch

from tactful._storage import atomic_path
from tactful.models.reworder import PIECES, READER, WRITER
from tactful.models.wording import LONGEST
from tactful.train.exporting import export_graph, load_graph
from tactful.train.reworder.network import Network

_POSITIONS = slice(2, 2 * LONGEST)  # BART's first two positions are unused.
_LEVELS = 20  # Each side of zero, in a piece's vector. Fewer than eight bits have, so that the file packs.


class _Reader(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.body, self.aims, self.hints = network.body, network.aims, network.hints
        self.register_buffer(
            "places", network.body.encoder.embed_positions.weight[_POSITIONS].detach().clone()
        )

    def forward(self, pieces: Any, hints: Any, aim: Any) -> Any:
        encoder = self.body.encoder
        hidden = encoder.layernorm_embedding(
            pieces + self.hints[hints] + self.aims[aim] + self.places[: hints.shape[1]]
        )
        for layer in encoder.layers:
            attention = layer.self_attn
            keys, values = (
                _split(project(hidden), attention) for project in (attention.k_proj, attention.v_proj)
            )
            hidden = layer.self_attn_layer_norm(
                hidden + _attend(attention, hidden, keys.transpose(2, 3), values)
            )
            hidden = _feed_forward(layer, hidden)
        memory = []
        for attention in (layer.encoder_attn for layer in self.body.decoder.layers):
            memory += [
                _split(attention.k_proj(hidden), attention).transpose(2, 3),
                _split(attention.v_proj(hidden), attention),
            ]
        return memory


class _Writer(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.body = network.body
        self.register_buffer(
            "places", network.body.decoder.embed_positions.weight[_POSITIONS].detach().clone()
        )

    def forward(self, pieces: Any, position: Any, parents: Any, offered: Any, *states: Any) -> Any:
        memory, past = states[: len(states) // 2], states[len(states) // 2 :]
        decoder = self.body.decoder
        hidden = decoder.layernorm_embedding(pieces + self.places[position])[:, None]
        width, present = pieces.shape[-1], []
        for number, layer in enumerate(decoder.layers):
            attention = layer.self_attn
            keys, values = (
                torch.cat([earlier[parents], _split(project(hidden), attention)], dim=2)
                for earlier, project in zip(
                    past[2 * number :], (attention.k_proj, attention.v_proj), strict=False
                )
            )
            present += [keys, values]
            hidden = layer.self_attn_layer_norm(
                hidden + _attend(attention, hidden, keys.transpose(2, 3), values)
            )
            # The beams of one guess share its memory.
            beams = hidden.reshape(memory[0].shape[0], -1, width)
            read = _attend(layer.encoder_attn, beams, *memory[2 * number : 2 * number + 2])
            hidden = _feed_forward(layer, layer.encoder_attn_layer_norm(hidden + read.reshape(-1, 1, width)))
        # With the large matrix on the left, ONNX Runtime does not repack it at each step.
        return (offered @ hidden[:, 0].T).T.log_softmax(dim=-1), *present


def export(network: Network, folder: Path) -> None:
    count, width = 2 * len(network.body.decoder.layers), network.pieces.shape[1]
    memory, past = ([f"{name}{n}" for n in range(count)] for name in ("memory", "past"))
    reading = {
        "pieces": torch.zeros(1, 5, width),
        "hints": torch.zeros(2, 5).long(),
        "aim": torch.tensor([0]),
    }
    axes = {"pieces": {1: "length"}, "hints": {0: "guesses", 1: "length"}}
    axes |= {name: {0: "guesses", 3 - n % 2: "length"} for n, name in enumerate(memory)}
    export_graph(_Reader(network), reading, memory, axes, folder / READER)
    states = [state.detach() for state in _Reader(network)(**reading)]
    writing = {
        "pieces": torch.zeros(4, width),
        "position": torch.tensor([5]),
        "parents": torch.tensor([0, 0, 1, 1]),
        "offered": torch.zeros(9, width),
        **dict(zip(memory, states, strict=True)),
        **{name: states[1].clone() for name in past},
    }
    outputs = ["chances", *(f"present{n}" for n in range(count))]
    axes = {name: axes[name] for name in memory} | {"offered": {0: "offered"}}
    axes |= {name: {0: "beams"} for name in ("pieces", "parents")} | {"chances": {0: "beams", 1: "offered"}}
    axes |= {name: {0: "parents", 2: "written"} for name in past}
    axes |= {name: {0: "beams", 2: "longer"} for name in outputs[1:]}
    export_graph(_Writer(network), writing, outputs, axes, folder / WRITER)
    vectors = network.pieces.numpy()
    scales = abs(vectors).max(axis=1, keepdims=True) / _LEVELS
    with atomic_path(folder / PIECES) as partial, partial.open("wb") as file:
        np.savez_compressed(file, pieces=np.round(vectors / scales).astype(np.int8), scales=scales)


def load_exported(network: Network, folder: Path) -> None:
    for graph, side in ((READER, network.body.encoder), (WRITER, network.body.decoder)):
        stored = load_graph(network, folder / graph)
        with torch.no_grad():
            side.embed_positions.weight[_POSITIONS] = torch.tensor(stored["places"])


def _split(projected: Any, attention: Any) -> Any:
    """Rows, heads, positions, and each head's share of the width."""
    return projected.reshape(projected.shape[0], -1, attention.num_heads, attention.head_dim).transpose(1, 2)


def _attend(attention: Any, hidden: Any, keys: Any, values: Any) -> Any:
    weights = (_split(attention.q_proj(hidden) * attention.scaling, attention) @ keys).softmax(dim=-1)
    return attention.out_proj((weights @ values).transpose(1, 2).reshape(hidden.shape))


def _feed_forward(layer: Any, hidden: Any) -> Any:
    return layer.final_layer_norm(hidden + layer.fc2(torch.nn.functional.gelu(layer.fc1(hidden))))
