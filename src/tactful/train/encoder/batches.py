"""Turns examples into batches of like length, and a batch into a loss."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from tokenizers import Tokenizer

from tactful.english.words import VERBS
from tactful.models.pieces import ACTS, MEASURES, TAGS, WINDOW, flatten, to_words
from tactful.strategies.catalogue import paper_strategies
from tactful.strategies.literal import detect_literally
from tactful.text.message import Message
from tactful.train.encoder.examples import NOT_DIRECTIVE, Example
from tactful.train.encoder.network import Network

_BATCH_PIECES = 800
_RUDER_BY = 0.7
_TAG_WEIGHT, _ACT_WEIGHT, _SITE_WEIGHT = 0.03, 0.6, 0.12
# Untouched text outnumbers any one strategy's deletions about this many times.
_UNTOUCHED_PER_DELETION = 40


@dataclass
class Row:
    """An example by word piece."""

    pieces: list[int]
    shapes: list[int]
    targets: list[tuple[int, int, int, float, float]] = field(
        default_factory=list
    )  # Measure, from, to, value, weight.
    tags: list[tuple[int, int]] = field(default_factory=list)
    acts: list[tuple[int, list[bool], float]] = field(default_factory=list)
    sites: list[tuple[int, int, float]] = field(default_factory=list)  # Strategy, position, weight.
    ruder: "Row | None" = None


def to_row(example: Example, tokenizer: Tokenizer, tags: dict[int, str]) -> Row | None:
    shown = getattr(example.text, example.case)() if example.case else example.text
    message = Message.parse(shown if len(shown) == len(example.text) else example.text)
    pieces, shapes, starts = flatten(to_words(message.tokens, tokenizer))
    if not message.tokens or len(pieces) > WINDOW:
        return None
    offsets = [token.start for token in message.tokens]
    row = Row(pieces, shapes, ruder=to_row(example.ruder, tokenizer, {}) if example.ruder else None)
    for target in example.targets:
        first, stop = (starts[bisect_left(offsets, at)] for at in target.span or (0, len(shown)))
        if first < stop:
            row.targets.append((MEASURES.index(target.measure), first, stop, target.value, target.weight))
    openings = {sentence.first for sentence in message.sentences}
    for index, token in enumerate(message.tokens):
        tag, acts = tags.get(token.start) if token.is_word else None, example.acts.get(token.start)
        if acts:
            row.acts.append((starts[index], [act in acts for act in ACTS], 1.0))
            tag = tag if acts[0] in NOT_DIRECTIVE else "base"
        elif index in openings and tag not in (None, "base", "noun", "name") and token.norm not in VERBS:
            row.acts.append((starts[index], [act in NOT_DIRECTIVE for act in ACTS], 0.1))
        if tag:
            row.tags.append((starts[index], TAGS.index(tag)))
    names = paper_strategies()
    if example.deleted:
        strategy, offset = example.deleted
        row.sites.append((names.index(strategy), starts[bisect_left(offsets, offset)], 1.0))
    elif example.targets:
        present = {finding.strategy for finding in detect_literally(message)}
        row.sites += [
            (n, 0, 1 / _UNTOUCHED_PER_DELETION) for n, name in enumerate(names) if name not in present
        ]
    return row


def batched(rows: Sequence[Row], rng: random.Random) -> list[list[Row]]:
    def fill() -> Iterator[list[Row]]:
        batch: list[Row] = []
        for row in sorted(rows, key=lambda row: _length(row) + rng.random() * 2):
            batch.append(row)
            if len(batch) * _length(row) >= _BATCH_PIECES:
                yield batch
                batch = []
        if batch:
            yield batch

    batches = list(fill())
    rng.shuffle(batches)
    return batches


def loss_of(network: Network, batch: list[Row]) -> Any:
    pairs = [(number, row.ruder) for number, row in enumerate(batch) if row.ruder]
    rows = batch + [ruder for _, ruder in pairs]
    length = max(len(row.pieces) for row in rows)
    device = network.heads.weight.device

    def tensor(values: Any) -> Any:
        return torch.tensor(values, device=device)

    def columns(name: str) -> list[Any]:
        labels = [(number, *label) for number, row in enumerate(rows) for label in getattr(row, name)]
        return [tensor(column) for column in zip(*labels, strict=True)]

    pieces = tensor([row.pieces + [0] * (length - len(row.pieces)) for row in rows])
    shapes = tensor([row.shapes + [0] * (length - len(row.shapes)) for row in rows])
    scores, tags, acts, sites = network(pieces, shapes, pieces > 0)
    sums = scores.cumsum(dim=1)
    loss = scores.sum() * 0

    def mean(number: Any, measure: Any, first: Any, stop: Any) -> Any:
        return (sums[number, stop - 1, measure] - sums[number, first - 1, measure]) / (stop - first)

    if found := columns("targets"):
        number, measure, first, stop, value, weight = found
        loss = loss + (weight * (mean(number, measure, first, stop) - value) ** 2).sum()
    for other, (number, ruder) in enumerate(pairs, len(batch)):
        gap = mean(number, 0, 1, len(rows[number].pieces) - 1) - mean(other, 0, 1, len(ruder.pieces) - 1)
        loss = loss + 0.5 * torch.relu(_RUDER_BY - gap) ** 2
    if found := columns("tags"):
        number, position, tag = found
        loss = loss + _TAG_WEIGHT * torch.nn.functional.cross_entropy(
            tags[number, position], tag, reduction="sum"
        )
    if found := columns("acts"):
        number, position, allowed, weight = found
        likelihood = acts[number, position].log_softmax(dim=-1).masked_fill(~allowed, -1e4).logsumexp(dim=-1)
        loss = loss - _ACT_WEIGHT * (weight * likelihood).sum()
    if found := columns("sites"):
        number, strategy, position, weight = found
        likelihood = sites.masked_fill((pieces == 0)[..., None], -1e4).log_softmax(dim=1)
        loss = loss - _SITE_WEIGHT * (weight * likelihood[number, position, strategy]).sum()
    return loss / 32


def _length(row: Row) -> int:
    return max(len(row.pieces), len(row.ruder.pieces) if row.ruder else 0)
