"""The encoder in torch: MiniLM, an embedding for letter case, and linear heads on every word piece."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel

from tactful.models.heads import head_labels
from tactful.models.pieces import MEASURES, SHAPES
from tactful.train.exporting import export_graph, load_graph

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_TYPICAL_SCORES = (0.2, 0.0, 4.0, 3.0, 2.6, 2.5, 3.5, 1.8)


class Network(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(
            BASE_MODEL, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.body.embeddings.word_embeddings.weight.requires_grad = False
        width = self.body.config.hidden_size
        self.shapes = torch.nn.Embedding(len(SHAPES), width)
        self.sizes = [len(labels) for labels in head_labels().values()]
        self.heads = torch.nn.Linear(width, sum(self.sizes))
        with torch.no_grad():
            self.shapes.weight.zero_()
            self.heads.weight.mul_(0.2)
            self.heads.bias[: len(MEASURES)] = torch.tensor(_TYPICAL_SCORES)

    def forward(self, pieces: Any, shapes: Any, positions: Any = None, sentences: Any = None) -> Any:
        """In training, a row holds several sentences, numbered in `sentences`. None of them sees another."""
        embeddings = self.body.embeddings
        places = embeddings.position_embeddings.weight
        hidden = embeddings.word_embeddings(pieces) + self.shapes(shapes)
        hidden = hidden + (places[: pieces.shape[1]] if positions is None else places[positions])
        hidden = embeddings.LayerNorm(hidden + embeddings.token_type_embeddings.weight[0])
        mask = None if sentences is None else (sentences[:, :, None] == sentences[:, None, :])[:, None]
        return self.heads(self.body.encoder(hidden, attention_mask=mask)[0]).split(self.sizes, dim=-1)


def export(network: Network, path: Path) -> None:
    """Write the network as 8-bit ONNX that reads one sentence at a time."""
    sample = torch.ones((1, 7), dtype=torch.long)
    outputs = tuple(head_labels())
    axes = {name: {1: "length"} for name in ("pieces", "shapes", *outputs)}
    export_graph(network, {"pieces": sample, "shapes": sample}, outputs, axes, path)


def load_exported(network: Network, graph: Path) -> None:
    """Take the weights of an exported encoder, for the heads that it has."""
    import onnx

    stored, weights = load_graph(network, graph), dict(network.named_parameters())
    with torch.no_grad():
        constant = next(value for name, value in stored.items() if name.startswith("onnx::Add"))
        network.body.embeddings.token_type_embeddings.weight[0] = torch.tensor(constant)
        # In format 1 the matrices have no names, and are known by the nodes that use them.
        for node in onnx.load(graph).graph.node:
            if node.op_type == "MatMulInteger" and node.input[1].startswith("onnx::"):
                name = ".".join(node.name.split("/")[1:-1]).replace("encoder.", "body.encoder.")
                matrix = stored[node.input[1].removesuffix("_quantized")].T
                weights[f"{name}.weight"][: len(matrix)] = torch.tensor(matrix)
