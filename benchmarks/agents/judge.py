"""The paper's "Pol.": Niu and Bansal's classifier with generic word vectors, from 0 to 100."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tactful._storage import cache_folder
from tactful.models.folders import MANIFEST
from tactful.papers.polite_rl.classifier import PolitenessClassifier


def models_folder() -> Path:
    """Where the benchmarks keep what they train. Remove a model's folder to have it trained again."""
    return Path(os.environ.get("TACTFUL_BENCHMARK_MODELS") or cache_folder() / "benchmarks")


def notify(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@cache
def judge() -> PolitenessClassifier:
    folder = models_folder() / "classifier"
    if not (folder / MANIFEST).exists():
        from tactful.papers.polite_rl.training.classifier import Settings, train_on_stanford
        from tactful.papers.polite_rl.training.embeddings import generic_vectors

        notify(f"Training the politeness classifier into {folder}.")
        train_on_stanford(generic_vectors(seed=0), Settings(), notify).save(folder)
    return PolitenessClassifier.load(folder)


def politeness(texts: Iterable[str]) -> list[float]:
    return [100 * probability for probability in judge().probabilities(texts)]
