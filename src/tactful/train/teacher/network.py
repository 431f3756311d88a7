"""The teacher in torch: RoBERTa, with a linear head over the mean of a text's pieces."""

from typing import Any

import torch
from transformers import AutoModel

from tactful.models.pieces import TRAITS
from tactful.train.encoder.taught import MEASURE_WEIGHTS

BASE_MODEL = "FacebookAI/roberta-base"
PADDING = 1
OUTPUTS = (*MEASURE_WEIGHTS, *TRAITS)
_TYPICAL_SCORES = (0.0, 0.0, 2.0)
_FROZEN_LAYERS = 4  # They keep what they knew, and training is a quarter faster.


class Network(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(
            BASE_MODEL, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        for part in (self.body.embeddings, *self.body.encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False)
        self.head = torch.nn.Linear(self.body.config.hidden_size, len(OUTPUTS))
        with torch.no_grad():
            self.head.bias[:] = torch.tensor([*_TYPICAL_SCORES, *[-1.5] * len(TRAITS)])

    def forward(self, pieces: Any) -> Any:
        present = pieces != PADDING
        hidden = self.body(pieces, attention_mask=present)[0]
        return self.head((hidden * present[..., None]).sum(dim=1) / present.sum(dim=1, keepdim=True))
