"""The politeness classifier on Niu and Bansal's test split, with each kind of word vectors.

python -m benchmarks.agents.classifier
"""

from functools import cache
from typing import Any

from benchmarks.agents.judge import judge, models_folder, notify
from benchmarks.record import record
from tactful.models.folders import MANIFEST
from tactful.papers.polite_rl.classifier import PolitenessClassifier
from tactful.papers.polite_rl.training.classifier import Settings, accuracy, requests, train_on_stanford
from tactful.papers.polite_rl.training.dialogs import simmc_texts
from tactful.papers.polite_rl.training.embeddings import domain_vectors

PUBLISHED = {"wikipedia": 85.0, "stack-exchange": 70.2}


@cache
def classifier_with(embeddings: str) -> PolitenessClassifier:
    if embeddings == "generic":
        return judge()
    folder = models_folder() / "classifier-domain"
    if not (folder / MANIFEST).exists():
        train_on_stanford(domain_vectors(simmc_texts(), seed=0), Settings(), notify).save(folder)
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
    measured = {embeddings: figures_of(classifier_with(embeddings)) for embeddings in ("generic", "domain")}
    record("classifier", {**measured, "published": PUBLISHED}, training_requests=len(requests("train")))
