"""Niu and Bansal's network: word vectors, a BiLSTM, convolutions over its states, and their maxima."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from tactful.papers.polite_rl.recurrent import BiLSTM, padded
from tactful.papers.polite_rl.vocabulary import PAD

_WIDTHS = (3, 4, 5)
_DROPOUT = 0.5
_WORDS_AT_ONCE = 600


class ClassifierNetwork(nn.Module):
    def __init__(self, words: int, dimensions: int, hidden: int, filters: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, dimensions, padding_idx=PAD)
        self.reader = BiLSTM(dimensions, hidden)
        self.convolutions = nn.ModuleList(nn.Conv1d(2 * hidden, filters, width) for width in _WIDTHS)
        self.dropout = nn.Dropout(_DROPOUT)
        self.output = nn.Linear(len(_WIDTHS) * filters, 1)

    def forward(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """The log-odds that each row of word numbers is polite."""
        numbers = padded(rows, self, least=max(_WIDTHS))
        present = numbers != PAD
        states = self.reader(self.dropout(self.embedding(numbers)), present).transpose(1, 2)
        maxima = []
        for width, convolution in zip(_WIDTHS, self.convolutions, strict=True):
            inside = present[:, width - 1 :].clone()
            inside[:, 0] = True  # A text shorter than the filter still has one window.
            maxima.append((convolution(states).relu() * inside[:, None, :]).amax(dim=2))
        return self.output(self.dropout(torch.cat(maxima, dim=1))).squeeze(1)

    @torch.no_grad()
    def probabilities(self, rows: Sequence[Sequence[int]]) -> list[float]:
        """Rows of like length go together, so that little of the work is padding."""
        order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
        found, start = [0.0] * len(rows), 0
        while start < len(order):
            chosen = order[start : start + 1 + _WORDS_AT_ONCE // max(len(rows[order[start]]), *_WIDTHS)]
            scores = self([rows[index] for index in chosen]).sigmoid().tolist()
            for index, score in zip(chosen, scores, strict=True):
                found[index] = score
            start += len(chosen)
        return found
