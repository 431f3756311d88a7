"""The layer that the classifier and the replier both read with."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from tactful.papers.polite_rl.vocabulary import PAD


def padded(rows: Sequence[Sequence[int]], like: nn.Module, least: int = 1) -> Tensor:
    """The rows as one tensor, on the network's device."""
    width = max(least, *map(len, rows))
    filled = [[*row, *[PAD] * (width - len(row))] for row in rows]
    return torch.tensor(filled, device=next(like.parameters()).device)


class BiLSTM(nn.Module):
    """Padding changes nothing. Torch's packed sequences do the same, but miss its fast CPU kernel."""

    def __init__(self, inputs: int, each_way: int, layers: int = 1) -> None:
        super().__init__()
        widths = [inputs, *[2 * each_way] * (layers - 1)]
        self.forwards = nn.ModuleList(nn.LSTM(width, each_way, batch_first=True) for width in widths)
        self.backwards = nn.ModuleList(nn.LSTM(width, each_way, batch_first=True) for width in widths)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        rows = torch.arange(len(states), device=states.device)[:, None]
        places = torch.arange(states.shape[1], device=states.device)
        mirrored = torch.where(present, present.sum(1, keepdim=True) - 1 - places, places)
        for forwards, backwards in zip(self.forwards, self.backwards, strict=True):
            behind = backwards(states[rows, mirrored])[0][rows, mirrored]
            states = torch.cat([forwards(states)[0], behind], dim=2)
        return states * present[:, :, None]
