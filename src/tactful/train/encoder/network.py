"""The encoder in torch: MiniLM, an embedding for letter case, and linear heads on every word piece."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from transformers import AutoModel

from tactful.models.pieces import ACTS, MEASURES, SHAPES, TAGS
from tactful.strategies.catalogue import paper_strategies

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
OUTPUTS = ("scores", "tags", "acts", "sites")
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
        self.sizes = [len(MEASURES), len(TAGS), len(ACTS), len(paper_strategies())]
        self.heads = torch.nn.Linear(width, sum(self.sizes))
        with torch.no_grad():
            self.shapes.weight.zero_()
            self.heads.bias[: len(MEASURES)] = torch.tensor(_TYPICAL_SCORES)

    def forward(self, pieces: Any, shapes: Any, mask: Any = None) -> Any:
        embeddings = self.body.embeddings
        hidden = embeddings.word_embeddings(pieces) + self.shapes(shapes)
        hidden = hidden + embeddings.position_embeddings.weight[: pieces.shape[1]]
        hidden = embeddings.LayerNorm(hidden + embeddings.token_type_embeddings.weight[0])
        hidden = self.body.encoder(hidden, attention_mask=None if mask is None else mask[:, None, None, :])[0]
        return self.heads(hidden).split(self.sizes, dim=-1)


def export(network: Network, path: Path) -> None:
    """Write the network as 8-bit ONNX that reads one message at a time."""
    from onnxruntime.quantization import QuantType, quantize_dynamic

    sample = torch.ones((1, 7), dtype=torch.long)
    inputs = ("pieces", "shapes")
    with TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        full = Path(folder) / "full.onnx"
        torch.onnx.export(
            network.eval(),
            (sample, sample),
            full,
            input_names=inputs,
            output_names=OUTPUTS,
            dynamic_axes={name: {1: "length"} for name in (*inputs, *OUTPUTS)},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on processors without VNNI, so every machine scores alike.
        quantize_dynamic(full, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
