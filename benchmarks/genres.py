"""Why formality is worse outside its genres: MiniLM learns it from three of them, and is tried on the fourth.

Every model sees as many sentences, once, so only the genre differs. It takes five minutes on one core.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from scipy.stats import spearmanr
from tokenizers import Tokenizer

from benchmarks.record import record
from tactful.datasets import rated
from tactful.models import encoder
from tactful.models.pieces import MEASURES
from tactful.models.shipped import read_vocabulary
from tactful.train.batching import batched, padded
from tactful.train.encoder.examples import Example, Target
from tactful.train.encoder.loss import loss_of
from tactful.train.encoder.network import Network
from tactful.train.encoder.rows import Row, to_row
from tactful.train.loop import Settings, fit

_SENTENCES, _BATCH_PIECES = 2100, 500
Ratings = Sequence[tuple[str, float]]


def trained_on(ratings: Ratings, tokenizer: Tokenizer) -> Network:
    torch.manual_seed(0)
    network = Network()
    rows = [row for row, _ in _rows(ratings, tokenizer)]
    batches = batched(rows, lambda row: len(row.pieces) // 3 * 3 + 1, _BATCH_PIECES, random.Random(0))
    with TemporaryDirectory() as folder:
        fit(network, batches, loss_of, Settings(1e-4), Path(folder))
    return network


def spearman(network: Network, ratings: Ratings, tokenizer: Tokenizer) -> float:
    rows, scores = sorted(_rows(ratings, tokenizer), key=lambda pair: len(pair[0].pieces)), []
    for first in range(0, len(rows), 32):
        batch = [row for row, _ in rows[first : first + 32]]
        fillers = {"pieces": 0, "shapes": 0, "positions": 0, "sentences": -1}
        inputs = [
            padded([getattr(row, name) for row in batch], filler, "cpu") for name, filler in fillers.items()
        ]
        with torch.no_grad():
            formality = network(*inputs)[0][..., MEASURES.index("formality")]
        scores += [
            float(own[1 : len(row.pieces) - 1].mean()) for own, row in zip(formality, batch, strict=True)
        ]
    return spearmanr(scores, [rating for _, rating in rows]).statistic


def _rows(ratings: Ratings, tokenizer: Tokenizer) -> list[tuple[Row, float]]:
    rows = ((to_row(Example(text, [Target("formality", y)]), tokenizer, {}), y) for text, y in ratings)
    return [(row, rating) for row, rating in rows if row]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    tokenizer, rng, genres = read_vocabulary(encoder.SHIPPED), random.Random(0), rated.FORMALITY_GENRES

    def of(genre: str, split: str) -> Ratings:
        return [(s.text, s.formality) for s in rated.formality() if (s.genre, s.split) == (genre, split)]

    tests = {genre: of(genre, "test") for genre in genres}
    tests["squinky"] = [(row.text, row.rating) for row in rated.squinky("Formality") if row.split == "test"]
    figures = {}
    for left_out in (None, *genres):
        seen = [genre for genre in genres if genre != left_out]
        ratings = [row for genre in seen for row in rng.sample(of(genre, "train"), _SENTENCES // len(seen))]
        network = trained_on(ratings, tokenizer)
        tried = [left_out] if left_out else tests
        figures[f"without {left_out}" if left_out else "all"] = {
            name: spearman(network, tests[name], tokenizer) for name in tried
        }
    record("genres", figures, sentences=_SENTENCES)


if __name__ == "__main__":
    main()
