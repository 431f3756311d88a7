"""The reworder in torch: BART, with the aim and a hint added to each piece that it reads."""

from typing import Any

import torch
from transformers import BartModel

from tactful.models.wording import AIMS, CHANGE, END, PADDING

BASE_MODEL = "facebook/bart-base"
_MASK = 50264


class Network(torch.nn.Module):
    def __init__(self, former_ids: list[int]) -> None:
        super().__init__()
        self.body = BartModel.from_pretrained(
            BASE_MODEL, dropout=0.0, attention_dropout=0.0, activation_dropout=0.0
        )
        pretrained = self.body.shared.weight.detach()
        self.register_buffer("pieces", pretrained[former_ids].clone())
        self.body.shared = self.body.encoder.embed_tokens = self.body.decoder.embed_tokens = None
        self.aims = torch.nn.Parameter(torch.zeros(len(AIMS), pretrained.shape[1]))
        self.hints = torch.nn.Parameter(torch.zeros(3, pretrained.shape[1]))
        with torch.no_grad():
            # BART was pretrained to write anew where it sees this.
            self.hints[CHANGE] = 0.5 * pretrained[_MASK]

    def forward(self, source: Any, hints: Any, aims: Any, target: Any, owners: Any) -> Any:
        """The decoder's state before each piece of each target. `owners` gives each target's source."""
        present = source != PADDING
        read = self.pieces[source] + self.hints[hints] + self.aims[aims][:, None]
        memory = self.body.encoder(inputs_embeds=read, attention_mask=present)[0]
        written = torch.cat([torch.full_like(target[:, :1], END), target[:, :-1]], dim=1)
        return self.body.decoder(
            inputs_embeds=self.pieces[written],
            encoder_hidden_states=memory[owners],
            encoder_attention_mask=present[owners],
            use_cache=False,
        )[0]
