"""Trains the encoder, and writes its folder."""

import random
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from rich.console import Console
from tokenizers import Tokenizer

from tactful.errors import TactfulError
from tactful.models import encoder
from tactful.models.heads import head_labels
from tactful.train.batching import batched
from tactful.train.encoder import counterfactuals, labelled, learners, paired, synthetic, taught
from tactful.train.encoder.examples import Example
from tactful.train.encoder.loss import loss_of
from tactful.train.encoder.network import BASE_MODEL, Network, export, load_exported
from tactful.train.encoder.rows import Row, to_row
from tactful.train.encoder.tagging import Tagger
from tactful.train.loop import Settings, fit
from tactful.train.manifests import write_manifest
from tactful.train.pairs import project_pairs

_BATCH_PIECES = 1200


def train_encoder(
    folder: Path, settings: Settings, start_from: Path | None = None, labels: Path = taught.LABELS
) -> Network:
    """Train into `folder`, going on from its checkpoint if an earlier run was interrupted."""
    torch.manual_seed(settings.seed)
    tokenizer = Tokenizer.from_pretrained(BASE_MODEL)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    network = Network()
    if start_from:
        if not (start_from / encoder.GRAPH).is_file():
            raise TactfulError(
                f"{start_from} has no {encoder.GRAPH}. Name a folder made by `tactful train encoder`."
            )
        load_exported(network, start_from / encoder.GRAPH)
    with Console(stderr=True).status("Preparing examples"):
        tagger = Tagger()
        batches = [
            batch
            for epoch in range(settings.epochs)
            for batch in _epoch(epoch, settings, bool(start_from), labels, tokenizer, tagger)
        ]
    fit(network, batches, loss_of, settings, folder)
    write_model(folder, network, tokenizer, asdict(settings) | {"continued": bool(start_from)})
    return network


def write_model(folder: Path, network: Network, tokenizer: Tokenizer, training: dict[str, Any]) -> None:
    export(network, folder / encoder.GRAPH)
    facts = {"base_model": BASE_MODEL, "training": training, "heads": head_labels()}
    write_manifest(folder, "encoder", encoder.FORMAT, tokenizer, facts)


def _epoch(
    epoch: int, settings: Settings, continued: bool, labels: Path, tokenizer: Tokenizer, tagger: Tagger
) -> list[list[Row]]:
    """Each epoch draws its own sample of the large corpora and of the synthetic examples."""
    rng = random.Random(f"{settings.seed}/{epoch}")

    def revised(examples: Iterable[Example], share: float) -> list[Example]:
        """A model that has learned these needs only a reminder."""
        return [example for example in examples if not continued or rng.random() < share]

    structural = [
        *revised([*labelled.labelled_acts(), *labelled.written_acts()], 0.5),
        *labelled.written_replies(),
        *revised(synthetic.deleted_markers(rng), 0.3),
    ]
    for example in structural:
        example.case = rng.choices(["", "lower", "upper"], [0.8, 0.13, 0.07])[0]
    pairs = project_pairs()
    examples = [
        *structural,
        *labelled.human_rated(rng),
        *revised(labelled.model_labelled(), 0.35),
        *revised(labelled.written(), 0.5),
        *revised(labelled.felt(rng), 0.5),
        *revised(synthetic.request_ladders(rng), 0.6),
        *revised(synthetic.detoxified_pairs(rng), 0.5),
        *revised(synthetic.wrapped_abuse(rng), 0.5),
        *revised(learners.learner_errors(rng), 0.5),
        *labelled.goodwill(rng),
        *revised(paired.paired(pairs, rng), 0.7),
        *taught.taught(labels),
        *counterfactuals.same_for_anyone(pairs, rng),
        *counterfactuals.disguised(pairs, rng),
    ]
    examples = rng.sample(examples, min(len(examples), settings.limit or len(examples)))
    tagger.learn(example.text for example in examples if example.tagged)
    rows = (
        to_row(example, tokenizer, tagger.tags[example.text] if example.tagged else {})
        for example in examples
    )
    return batched(filter(None, rows), lambda row: len(row.pieces) // 3 * 3 + 1, _BATCH_PIECES, rng)
