"""The judge in torch: a DeBERTa that knows entailment, told the aim and which pieces differ."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification

from tactful.models.judge import LONGEST, PADDING
from tactful.models.wording import AIMS, Verdict
from tactful.train.exporting import export_graph, scaled_by_row

BASE_MODEL = "cross-encoder/nli-deberta-v3-base"
_FROZEN_LAYERS = 4  # They keep what they knew, and training is a quarter faster.


class Network(torch.nn.Module):
    def __init__(self, former_ids: list[int]) -> None:
        super().__init__()
        pretrained = AutoModelForSequenceClassification.from_pretrained(BASE_MODEL)
        embeddings, encoder = pretrained.deberta.embeddings, pretrained.deberta.encoder
        self.body = torch.nn.ModuleDict(
            {"layers": encoder.layer, "norm": embeddings.LayerNorm, "pooler": pretrained.pooler.dense}
        )
        for part in (embeddings.LayerNorm, *encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False)
        self.register_buffer("vectors", embeddings.word_embeddings.weight[former_ids].detach().clone())
        distances = encoder.get_rel_embedding().detach()
        middle, width = len(distances) // 2, distances.shape[1]
        self.register_buffer("distances", distances[middle - LONGEST : middle + LONGEST].clone())
        self.novelties = torch.nn.Parameter(torch.zeros(3, width))
        self.aims = torch.nn.Parameter(torch.zeros(len(AIMS), width))
        self.marks = torch.nn.Linear(2 * width, len(Verdict._fields))
        with torch.no_grad():
            # It begins by taking entailment for a kept meaning, and anything else for a changed one.
            contradicts, entails, neutral = pretrained.classifier.weight
            self.marks.weight.mul_(0.1)
            self.marks.weight[:, :width] += 0.2 * torch.stack(
                [entails, entails, neutral, contradicts + neutral]
            )

    def forward(self, pieces: Any, novelty: Any, aim: Any) -> Any:
        """DeBERTa's own pass reads 512 distances at any length. This one reads those that occur."""
        hidden = self.body.norm(self.vectors[pieces])
        length, present = pieces.shape[1], (pieces != PADDING).float()
        near = slice(LONGEST - length, LONGEST + length)
        places = torch.arange(length, device=pieces.device)
        apart = places[:, None] - places[None, :] + length
        hidden_away = (present[:, None, None, :] - 1) * 1e4
        for depth, layer in enumerate(self.body.layers):
            if depth == _FROZEN_LAYERS:
                hidden = hidden + self.novelties[novelty] + self.aims[aim][:, None]
            attention = layer.attention.self
            # In a graph, all distances are projected once, as it loads. In training, only those that occur.
            distances = [
                project(self.distances[None, near])
                if self.training
                else project(self.distances[None])[:, near]
                for project in (attention.key_proj, attention.query_proj)
            ]
            read = _attend(attention, hidden, distances, apart, hidden_away)
            hidden = layer.attention.output.LayerNorm(hidden + layer.attention.output.dense(read))
            hidden = layer.output.LayerNorm(hidden + layer.output.dense(layer.intermediate(hidden)))
        mean = (hidden * present[..., None]).sum(dim=1) / present.sum(dim=1, keepdim=True)
        return self.marks(torch.cat([torch.nn.functional.gelu(self.body.pooler(hidden[:, 0])), mean], dim=-1))


def export(network: Network, path: Path) -> None:
    sample = torch.ones((1, 9), dtype=torch.long)
    inputs = {"pieces": sample, "novelty": sample, "aim": torch.tensor([0])}
    with scaled_by_row(network.body.layers):
        export_graph(network, inputs, ["verdict"], {"pieces": {1: "length"}, "novelty": {1: "length"}}, path)


def _attend(attention: Any, hidden: Any, distances: Any, apart: Any, hidden_away: Any) -> Any:
    """Each piece attends by content, by its distance to the other, and by the other's to it."""
    heads, size = attention.num_attention_heads, attention.attention_head_size

    def split(projected: Any) -> Any:
        return projected.reshape(projected.shape[0], -1, heads, size).transpose(1, 2)

    queries, keys = split(attention.query_proj(hidden)), split(attention.key_proj(hidden))
    scores = queries @ keys.transpose(2, 3)
    forward = (queries @ split(distances[0]).transpose(2, 3)).gather(3, apart.expand(scores.shape))
    back = (keys @ split(distances[1]).transpose(2, 3)).gather(3, apart.T.expand(scores.shape))
    weights = ((scores + forward + back.transpose(2, 3)) / (3 * size) ** 0.5 + hidden_away).softmax(dim=-1)
    return (weights @ split(attention.value_proj(hidden))).transpose(1, 2).reshape(hidden.shape)
