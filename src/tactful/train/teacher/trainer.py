"""Trains the teacher on the encoder's rated and ranked examples."""

import random
from pathlib import Path
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits

from tactful.train.batching import batched, padded
from tactful.train.encoder import counterfactuals, labelled, paired, synthetic
from tactful.train.encoder.examples import Example
from tactful.train.loop import Settings, fit
from tactful.train.pairs import project_pairs
from tactful.train.teacher.network import BASE_MODEL, OUTPUTS, PADDING, Network

_BATCH_PIECES, _LONGEST = 1100, 80
_TRAIT_WEIGHTS = {"sting": 0.8}
_TRAIT_WEIGHT = 0.3


class Row(NamedTuple):
    example: Example
    sides: list[list[int]]  # The pieces of the example, and of its twin.


def train_teacher(folder: Path, settings: Settings) -> Network:
    """Train into `folder`, going on from its checkpoint if an earlier run was interrupted."""
    torch.manual_seed(settings.seed)
    network, batches = Network(), []
    for epoch in range(settings.epochs):
        rng = random.Random(f"{settings.seed}/{epoch}")
        examples = _examples(rng)
        batches += to_batches(rng.sample(examples, min(len(examples), settings.limit or len(examples))), rng)
    fit(network, batches, loss_of, settings, folder)
    return network


def to_batches(examples: list[Example], rng: random.Random) -> list[list[Row]]:
    tokenizer = Tokenizer.from_pretrained(BASE_MODEL)
    tokenizer.enable_truncation(_LONGEST)
    rows = (
        Row(example, [tokenizer.encode(one.text).ids for one in (example, example.twin) if one])
        for example in examples
    )
    return batched(rows, _length, _BATCH_PIECES, rng, lambda row: _length(row) * len(row.sides))


def loss_of(network: Network, rows: list[Row]) -> Any:
    device = network.head.weight.device
    outputs = network(padded([side for row in rows for side in row.sides], PADDING, device))
    wanted, weights, is_trait = (torch.zeros(outputs.shape) for _ in range(3))
    loss, first = outputs.sum() * 0, 0
    for example, sides in rows:
        for number, one in enumerate(filter(None, (example, example.twin)), first):
            for target in one.targets:
                if target.measure in OUTPUTS and not target.span:
                    cell = number, OUTPUTS.index(target.measure)
                    wanted[cell], weights[cell] = target.value, target.weight
            for trait, holds in one.traits.items():
                cell = number, OUTPUTS.index(trait)
                wanted[cell], is_trait[cell] = float(holds), _TRAIT_WEIGHTS.get(trait, _TRAIT_WEIGHT)
        if gap := example.gap:
            own, twin = outputs[first : first + 2, OUTPUTS.index(gap.measure)]
            short = gap.size - (twin - own)
            loss = (
                loss + gap.weight * (torch.relu(short * gap.size / abs(gap.size)) if gap.size else short) ** 2
            )
        first += len(sides)
    wanted, weights, is_trait = (part.to(device) for part in (wanted, weights, is_trait))
    traits = binary_cross_entropy_with_logits(outputs, wanted, is_trait, reduction="sum")
    return (loss + (weights * (outputs - wanted) ** 2).sum() + traits) / 32


def _length(row: Row) -> int:
    return max(map(len, row.sides)) // 2 * 2 + 1


def _examples(rng: random.Random) -> list[Example]:
    """A sample that one core learns in half an hour. People's ratings and real text come first."""
    pairs = [pair for pair in project_pairs() if pair.aim == "polite" and pair.kind != "learner"]
    groups = (
        (labelled.human_rated(rng), 0.7),
        (labelled.model_labelled(), 0.25),
        (labelled.written(), 0.25),
        (labelled.felt(rng), 0.5),
        (labelled.goodwill(rng), 0.6),
        (synthetic.request_ladders(rng), 0.25),
        (counterfactuals.same_for_anyone(pairs, rng), 0.3),
        (paired.paired([pair for pair in pairs if pair.real], rng, twin_share=0.1), 0.45),
        (paired.paired([pair for pair in pairs if not pair.real], rng, twin_share=0.1), 0.15),
    )
    return [example for examples, share in groups for example in examples if rng.random() < share]
