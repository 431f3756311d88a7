"""A sequence-to-sequence network with attention. It reads lower-case words and writes them as spelled."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from tactful.papers.polite_rl.recurrent import BiLSTM, padded
from tactful.papers.polite_rl.vocabulary import PAD, UNKNOWN

END = 2  # Ends a reply, and is the decoder's first input.
_DROPOUT = 0.1


class Reading(NamedTuple):
    """Histories as the encoder leaves them."""

    states: Tensor
    present: Tensor
    summary: Tensor

    def of(self, rows: Tensor | list[int]) -> "Reading":
        return Reading(*(part[rows] for part in self))


class ReplierNetwork(nn.Module):
    def __init__(
        self,
        words: int,
        word_of_piece: Sequence[int],
        dimensions: int,
        hidden: int,
        encoder_layers: int,
        decoder_layers: int,
    ) -> None:
        super().__init__()
        self.register_buffer("word_of_piece", torch.tensor(word_of_piece), persistent=False)
        width = hidden // 2 * 2
        self.embedding = nn.Embedding(words, dimensions, padding_idx=PAD)
        self.encoder = BiLSTM(dimensions, hidden // 2, encoder_layers)
        self.bridge = nn.Linear(width, hidden)
        self.decoder = nn.LSTM(dimensions, hidden, decoder_layers, batch_first=True)
        self.query = nn.Linear(hidden, width, bias=False)
        self.blend = nn.Linear(hidden + width, hidden)
        self.norm = nn.LayerNorm(hidden)
        self.output = nn.Linear(hidden, len(word_of_piece))
        self.dropout = nn.Dropout(_DROPOUT)

    def read(self, histories: Sequence[Sequence[int]]) -> Reading:
        numbers = padded(histories, self)
        present = numbers != PAD
        states = self.encoder(self.dropout(self.embedding(numbers)), present)
        forwards, backwards = states.chunk(2, dim=2)
        last = forwards[torch.arange(len(numbers), device=numbers.device), present.sum(1) - 1]
        return Reading(states, present, self.bridge(torch.cat([last, backwards[:, 0]], dim=1)))

    def surprise(
        self, reading: Reading, replies: Sequence[Sequence[int]], as_written: bool = False
    ) -> Tensor:
        """Each reply's negative log-probability. `as_written` leaves out what `write` never chooses."""
        targets = padded(replies, self)
        before = torch.cat([torch.full_like(targets[:, :1], END), targets[:, :-1]], dim=1)
        states, _ = self._decode(reading, before, self._first_memory(reading))
        real = targets != PAD
        scores = self.output(self.dropout(states[real]))
        if as_written:
            scores[:, [PAD, UNKNOWN]] = -torch.inf
        losses = nn.functional.cross_entropy(scores, targets[real], reduction="none")
        return losses.new_zeros(real.shape).masked_scatter(real, losses).sum(dim=1)

    @torch.no_grad()
    def write(self, reading: Reading, longest: int, sample: bool = False) -> list[list[int]]:
        """The likeliest piece at each step, or a drawn one. A reply ends in END unless it was cut off."""
        replies: list[list[int]] = [[] for _ in reading.states]
        unfinished = torch.arange(len(replies), device=reading.states.device)
        chosen, memory = torch.full_like(unfinished, END), self._first_memory(reading)
        for step in range(longest):
            states, memory = self._decode(reading, chosen[:, None], memory)
            scores = self.output(states[:, 0])
            scores[:, [PAD, UNKNOWN, END] if step == 0 else [PAD, UNKNOWN]] = -torch.inf
            chosen = _draw(scores) if sample else scores.argmax(dim=1)
            for row, number in zip(unfinished.tolist(), chosen.tolist(), strict=True):
                replies[row].append(number)
            going = chosen != END
            if not going.any():
                break
            if not going.all():
                unfinished, chosen, reading = unfinished[going], chosen[going], reading.of(going)
                memory = (memory[0][:, going].contiguous(), memory[1][:, going].contiguous())
        return replies

    def _first_memory(self, reading: Reading) -> tuple[Tensor, Tensor]:
        cell = reading.summary.repeat(self.decoder.num_layers, 1, 1)
        return cell.tanh(), cell

    def _decode(
        self, reading: Reading, before: Tensor, memory: tuple[Tensor, Tensor]
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        states, memory = self.decoder(self.embedding(self.word_of_piece[before]), memory)
        match = self.query(states) @ reading.states.transpose(1, 2)
        attention = match.masked_fill(~reading.present[:, None, :], -torch.inf).softmax(dim=2)
        blended = self.blend(torch.cat([states, attention @ reading.states], dim=2))
        return self.norm(blended.tanh()), memory


def _draw(scores: Tensor) -> Tensor:
    """One random number a row, where torch.multinomial takes one for every piece."""
    running = scores.softmax(dim=1).cumsum(dim=1)
    drawn = (1 - torch.rand_like(running[:, :1])) * running[:, -1:]
    return torch.searchsorted(running, drawn).squeeze(1)
