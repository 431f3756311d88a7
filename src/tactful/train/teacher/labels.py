"""The teacher labels the pool of real text."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch

from tactful._storage import atomic_path
from tactful.datasets.sentences import key_of
from tactful.train.batching import padded
from tactful.train.encoder.examples import Example
from tactful.train.encoder.taught import MEASURE_WEIGHTS, TAUGHT_TRAITS
from tactful.train.loop import products
from tactful.train.teacher.network import OUTPUTS, PADDING, Network
from tactful.train.teacher.trainer import to_batches


def labels_of(network: Network, texts: Sequence[str]) -> dict[str, dict[str, float]]:
    """Each text's scores, and its chance of each trait."""
    batches, labels = to_batches([Example(text) for text in texts], random.Random(0)), {}
    with torch.no_grad(), products(network.eval(), len(batches)):
        for rows in batches:
            outputs = network(padded([row.sides[0] for row in rows], PADDING, network.head.weight.device))
            outputs[:, len(MEASURE_WEIGHTS) :].sigmoid_()
            for row, values in zip(rows, outputs.tolist(), strict=True):
                labels[row.example.text] = dict(zip(OUTPUTS, values, strict=True))
    return labels


def write_labels(network: Network, texts: Sequence[str], path: Path) -> None:
    columns = (*MEASURE_WEIGHTS, *TAUGHT_TRAITS)
    lines = sorted(
        "\t".join([key_of(text), *(f"{round(label[name], 2):g}" for name in columns)])
        for text, label in labels_of(network, texts).items()
    )
    with atomic_path(path) as partial:
        partial.write_text("\n".join(["\t".join(["key", *columns]), *lines, ""]), encoding="utf-8")
