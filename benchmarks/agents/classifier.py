"""The politeness classifier on Niu and Bansal's test split, with one kind of word vectors.

python -m benchmarks.agents.classifier generic
"""

import argparse
from functools import cache
from typing import Any

from benchmarks.agents.judge import judge, models_folder, notify
from benchmarks.record import record
from tactful.models.folders import MANIFEST
from tactful.papers.polite_rl.classifier import PolitenessClassifier
from tactful.papers.polite_rl.training.classifier import Settings, accuracy, requests, train_on_stanford
from tactful.papers.polite_rl.training.dialogs import simmc_texts
from tactful.papers.polite_rl.training.embeddings import domain_vectors, pretrained_vectors

PUBLISHED = {"wikipedia": 85.0, "stack-exchange": 70.2}


@cache
def classifier_with(embeddings: str) -> PolitenessClassifier:
    if embeddings == "generic":
        return judge()
    folder = models_folder() / f"classifier-{embeddings}"
    if not (folder / MANIFEST).exists():
        vectors = domain_vectors(simmc_texts(), seed=0) if embeddings == "domain" else pretrained_vectors()
        train_on_stanford(vectors, Settings(), notify).save(folder)
    return PolitenessClassifier.load(folder)


def figures_of(classifier: PolitenessClassifier) -> dict[str, Any]:
    figures = {}
    for section in PUBLISHED:
        examples = requests("test", section)
        right = accuracy(classifier, examples)
        margin = 1.96 * (right * (100 - right) / len(examples)) ** 0.5
        figures[section] = {"requests": len(examples), "accuracy": right, "margin": margin}
    return {**figures, "sizes": classifier.sizes, "training": classifier.training}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("embeddings", choices=("generic", "domain", "pretrained"))
    kind = parser.parse_args().embeddings
    measured = figures_of(classifier_with(kind)) | {"published": PUBLISHED}
    record(f"classifier-{kind}", measured, training_requests=len(requests("train")))
