"""Trains the judge, and writes its folder."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from tactful.models import judge
from tactful.models.shipped import opening, read_vocabulary
from tactful.models.wording import AIMS, Verdict
from tactful.train.batching import batched, padded
from tactful.train.exporting import load_graph
from tactful.train.judge.examples import from_pairs
from tactful.train.judge.network import BASE_MODEL, Network, export
from tactful.train.loop import WEIGHTS, Settings, fit
from tactful.train.manifests import write_manifest
from tactful.train.pairs import Marked, Pair
from tactful.train.vocabulary import former_ids, trimmed_unigrams

_VOCABULARY_SIZE, _BATCH_PIECES = 14_000, 1100


class Row(NamedTuple):
    pieces: list[int]
    novelty: list[int]
    aim: int
    shares: list[float]  # Of the markers who gave each mark.


def train_judge(
    folder: Path,
    marks: Sequence[Marked],
    pairs: Sequence[Pair],
    settings: Settings,
    start_from: Path | None = None,
) -> Network:
    """Train into `folder`, going on from its checkpoint if an earlier run was interrupted."""
    torch.manual_seed(settings.seed)
    network, tokenizer = _starting_point(start_from, pairs)
    batches = []
    for epoch in range(settings.epochs):
        rng = random.Random(f"{settings.seed}/{epoch}")
        examples = [*marks, *from_pairs(pairs, len(marks) // 2, rng)]
        rows = [
            Row(
                *judge.to_pieces(e.source, e.wording, tokenizer),
                AIMS.index(e.aim),
                [e.marks.count(mark) / len(e.marks) for mark in Verdict._fields],
            )
            for e in rng.sample(examples, min(len(examples), settings.limit or len(examples)))
        ]
        rows = [row for row in rows if len(row.pieces) <= judge.LONGEST]
        batches += batched(rows, lambda row: len(row.pieces) // 3 * 3 + 1, _BATCH_PIECES, rng)
    fit(network, batches, loss_of, settings, folder)
    export(network, folder / judge.GRAPH)
    training = asdict(settings) | {"marks": len(marks), "continued": bool(start_from)}
    write_manifest(folder, "judge", judge.FORMAT, tokenizer, {"base_model": BASE_MODEL, "training": training})
    return network


def loss_of(network: Network, rows: list[Row]) -> Any:
    device = network.aims.device
    pieces, novelty, aims, shares = zip(*rows, strict=True)
    logits = network(
        padded(pieces, judge.PADDING, device), padded(novelty, 0, device), torch.tensor(aims, device=device)
    )
    return (
        torch.nn.functional.cross_entropy(logits, torch.tensor(shares, device=device), reduction="sum") / 30
    )


def _starting_point(folder: Path | None, pairs: Sequence[Pair]) -> tuple[Network, Tokenizer]:
    pretrained = Tokenizer.from_pretrained(BASE_MODEL)
    if folder is None:
        texts = (text for pair in pairs for text in (pair.source, pair.target))
        tokenizer = trimmed_unigrams(pretrained, texts, _VOCABULARY_SIZE)
        return Network(former_ids(tokenizer, pretrained)), tokenizer
    with opening("judge", folder):
        tokenizer = read_vocabulary(folder)
    network = Network(former_ids(tokenizer, pretrained))
    with opening("judge", folder):
        if (folder / WEIGHTS).is_file():
            network.load_state_dict(load_file(folder / WEIGHTS))
        else:
            load_graph(network, folder / judge.GRAPH)
    return network, tokenizer
