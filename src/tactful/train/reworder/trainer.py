"""Trains the reworder, and writes its folder."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from tactful.models import reworder
from tactful.models.shipped import opening, read_manifest, read_vocabulary
from tactful.models.wording import AIMS
from tactful.train.loop import WEIGHTS, Settings, fit
from tactful.train.manifests import write_manifest
from tactful.train.pairs import FINE, Marked, Pair
from tactful.train.reworder.batches import to_batches
from tactful.train.reworder.export import export, load_exported
from tactful.train.reworder.loss import loss_of
from tactful.train.reworder.network import BASE_MODEL, Network
from tactful.train.vocabulary import former_ids, trimmed_merges

_VOCABULARY_SIZE = 20_000
_FINE_SHARE = 0.03  # The encoder keeps fine sentences away, so the model needs few lessons in copying.


def train_reworder(
    folder: Path,
    pairs: Sequence[Pair],
    marks: Sequence[Marked],
    settings: Settings,
    start_from: Path | None = None,
) -> Network:
    """Train into `folder`, going on from its checkpoint if an earlier run was interrupted."""
    torch.manual_seed(settings.seed)
    network, tokenizer = _continued(start_from) if start_from else _fresh(pairs)
    batches = []
    for epoch in range(settings.epochs):
        rng = random.Random(f"{settings.seed}/{epoch}")
        taught = [
            pair for pair in pairs if pair.is_reworded or (pair.target == FINE and rng.random() < _FINE_SHARE)
        ]
        taught = rng.sample(taught, min(len(taught), settings.limit or len(taught)))
        batches += to_batches(taught, marks[: settings.limit], tokenizer, rng)
    fit(network, batches, loss_of, settings, folder)
    taught_by = {"pairs": len(pairs), "marks": len(marks), "continued": bool(start_from)}
    write_model(folder, network, tokenizer, asdict(settings) | taught_by)
    return network


def write_model(folder: Path, network: Network, tokenizer: Tokenizer, training: dict[str, object]) -> None:
    export(network, folder)
    facts = {"base_model": BASE_MODEL, "aims": list(AIMS), "training": training}
    write_manifest(folder, "reworder", reworder.FORMAT, tokenizer, facts)


def _fresh(pairs: Sequence[Pair]) -> tuple[Network, Tokenizer]:
    texts = (text for pair in pairs for text in (pair.source, pair.target))
    tokenizer = trimmed_merges(Tokenizer.from_pretrained(BASE_MODEL), texts, _VOCABULARY_SIZE)
    return Network(_former_ids(tokenizer)), tokenizer


def _continued(folder: Path) -> tuple[Network, Tokenizer]:
    read_manifest("reworder", folder, reworder.FORMAT)
    with opening("reworder", folder):
        tokenizer = read_vocabulary(folder)
    network = Network(_former_ids(tokenizer))
    with opening("reworder", folder):
        if (folder / WEIGHTS).is_file():
            network.load_state_dict(load_file(folder / WEIGHTS))
        else:
            load_exported(network, folder)
    return network, tokenizer


def _former_ids(tokenizer: Tokenizer) -> list[int]:
    return former_ids(tokenizer, Tokenizer.from_pretrained(BASE_MODEL))
