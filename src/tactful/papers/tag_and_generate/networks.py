"""The two networks of tag-and-generate. Importing this needs the `train` extra."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import BertConfig, BertModel

from tactful.models.pieces import Word, flatten

END = 0  # Opens and closes a fill. The fills' words are numbered from 1.
LONGEST_FILL = 8
# A tag is the mask piece in the second segment, which sets it apart from a protected span.
TAG = Word((103,), shape=-1)

Sentence = Sequence[Word]


class _Reader(nn.Module):
    def __init__(self, sizes: Mapping[str, Any]) -> None:
        super().__init__()
        # Dropout would slow a short run by a third, and markers are drawn afresh in each epoch.
        config = BertConfig(**sizes, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
        self.bert = BertModel(config, add_pooling_layer=False)
        self.width = config.hidden_size

    def read(self, sentences: Sequence[Sentence]) -> list[Tensor]:
        """For each sentence, one state for its start, one for each word, and one for its end."""
        ids, shapes, starts = zip(*map(flatten, sentences), strict=True)
        pieces = self.padded(ids, 0)
        states = self.bert(
            input_ids=pieces,
            attention_mask=pieces != 0,
            token_type_ids=(self.padded(shapes, 0) == TAG.shape).long(),
        ).last_hidden_state
        return [row[[0, *firsts]] for row, firsts in zip(states.unbind(), starts, strict=True)]

    def padded(self, rows: Sequence[Sequence[int]], filler: int) -> Tensor:
        longest = max(map(len, rows))
        return torch.tensor(
            [[*row, *[filler] * (longest - len(row))] for row in rows], device=self.bert.device
        )


class Tagger(_Reader):
    """Says of each gap between words, the two ends included, whether a marker belongs there."""

    def __init__(self, sizes: Mapping[str, Any]) -> None:
        super().__init__(sizes)
        self.head = nn.Sequential(nn.Linear(2 * self.width, 128), nn.GELU(), nn.Linear(128, 1))
        nn.init.constant_(self.head[2].bias, -3.0)  # Few gaps hold a tag.

    def forward(self, sentences: Sequence[Sentence]) -> Tensor:
        """The logits of all gaps, sentence after sentence."""
        sides = [torch.cat([states[:-1], states[1:]], dim=1) for states in self.read(sentences)]
        return self.head(torch.cat(sides)).squeeze(1)


class Filler(_Reader):
    """The generator. It reads the tagged sentence, and writes only what stands in place of each tag."""

    def __init__(self, sizes: Mapping[str, Any], words: int) -> None:
        super().__init__(sizes)
        self.words = nn.Parameter(torch.randn(words + 1, self.width) * self.width**-0.5)
        self.prior = nn.Parameter(torch.zeros(words + 1))
        self.context = nn.Linear(3 * self.width, self.width)
        self.decoder = nn.GRU(2 * self.width, self.width, batch_first=True)
        self.output = nn.Linear(2 * self.width, self.width)

    def contexts(self, sentences: Sequence[Sentence]) -> Tensor:
        """One for each tag, in order: its own state and its two neighbours'."""
        around = [
            states[index : index + 3].flatten()
            for sentence, states in zip(sentences, self.read(sentences), strict=True)
            for index, word in enumerate(sentence)
            if word is TAG
        ]
        return self.context(torch.stack(around))

    def forward(
        self, contexts: Tensor, written: Tensor, state: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The logits of the word that follows each word written, and the decoder's last state."""
        beside = contexts.unsqueeze(1).expand(-1, written.shape[1], -1)
        embedded = nn.functional.embedding(written, self.words) * self.width**0.5
        states, last = self.decoder(torch.cat([embedded, beside], dim=2), state)
        output = self.output(torch.cat([states, beside], dim=2))
        return nn.functional.linear(output, self.words, self.prior), last

    def loss(self, sentences: Sequence[Sentence], fills: Sequence[Sequence[int]]) -> Tensor:
        logits, _ = self(self.contexts(sentences), self.padded([[END, *fill] for fill in fills], END))
        wanted = self.padded([[*fill, END] for fill in fills], -100)
        return nn.functional.cross_entropy(logits.flatten(0, 1), wanted.flatten())

    def search(self, sentences: Sequence[Sentence], beam: int) -> list[list[list[int]]]:
        """Beam search. For each tag in order, its likeliest fills, the best first. None is empty."""
        contexts = self.contexts(sentences).repeat_interleave(beam, dim=0)
        written = torch.full((len(contexts), 1), END, device=contexts.device)
        scores = contexts.new_tensor([0.0] + [-torch.inf] * (beam - 1)).repeat(len(contexts) // beam)
        firsts = torch.arange(0, len(contexts), beam, device=contexts.device).unsqueeze(1)
        ended, state = torch.zeros_like(scores, dtype=torch.bool), None
        while not ended.all() and written.shape[1] <= LONGEST_FILL:
            logits, last = self(contexts, written[:, -1:], state)
            chances = logits[:, 0].log_softmax(dim=1)
            if state is None:
                chances[:, END] = -torch.inf
            chances[ended] = -torch.inf
            chances[ended, END] = 0.0
            best = (scores.unsqueeze(1) + chances).view(len(firsts), -1).topk(beam)
            rows = (firsts + best.indices // chances.shape[1]).flatten()
            written = torch.cat([written[rows], (best.indices % chances.shape[1]).view(-1, 1)], dim=1)
            scores, state = best.values.flatten(), last[:, rows]
            ended = (written[:, -1] == END) | scores.isinf()
        fills = [[word for word in row if word != END] for row in written.tolist()]
        possible = scores.isfinite().tolist()
        return [
            [fills[n] for n in range(first, first + beam) if possible[n]]
            for first in range(0, len(fills), beam)
        ]


class Networks(nn.Module):
    def __init__(self, sizes: Mapping[str, Any], words: int) -> None:
        super().__init__()
        self.tagger = Tagger(sizes)
        self.generator = Filler(sizes, words)


def with_tags(sentence: Sentence, gaps: Sequence[int]) -> list[Word]:
    """Gap 0 is before the first word."""
    tagged = list(sentence)
    for gap in sorted(gaps, reverse=True):
        tagged.insert(gap, TAG)
    return tagged
