"""Trains the classifier on the top and bottom quarters of the Stanford corpus, as Niu and Bansal do."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean

import torch

from tactful.datasets import rated
from tactful.measure.formality_features.vectors import WordVectors
from tactful.models import folders
from tactful.papers.polite_rl.classifier import PolitenessClassifier
from tactful.papers.polite_rl.training.batches import batches
from tactful.papers.polite_rl.training.embeddings import start_from
from tactful.papers.polite_rl.vocabulary import Vocabulary, words

Labelled = tuple[str, bool]


@dataclass(frozen=True)
class Settings:
    hidden: int = 256
    filters: int = 75
    epochs: int = 3
    batch_size: int = 32
    learning_rate: float = 5e-4
    seed: int = 0


def requests(split: rated.Split, section: str | None = None) -> list[Labelled]:
    return [
        (request.text, request.polite)
        for request in rated.stanford()
        if request.polite is not None and request.split == split and section in (None, request.section)
    ]


def accuracy(classifier: PolitenessClassifier, examples: Sequence[Labelled]) -> float:
    scores = classifier.probabilities(text for text, _ in examples)
    return 100 * fmean((score > 0.5) == polite for score, (_, polite) in zip(scores, examples, strict=True))


def train_on_stanford(
    vectors: WordVectors, settings: Settings, notify: Callable[[str], None]
) -> PolitenessClassifier:
    return train_classifier(requests("train"), requests("dev"), vectors, settings, notify)


def train_classifier(
    training: Sequence[Labelled],
    dev: Sequence[Labelled],
    vectors: WordVectors,
    settings: Settings,
    notify: Callable[[str], None],
) -> PolitenessClassifier:
    """The weights that are kept are those of the epoch with the best accuracy on `dev`."""
    torch.manual_seed(settings.seed)
    rng = random.Random(settings.seed)
    counts = Counter(word for text, _ in training for word in words(text))
    # Words seen once stay unknown, so that the network learns what an unknown word means.
    frequent = [word for word, count in counts.items() if count > 1]
    vocabulary = Vocabulary([*(word.lower() for word in vectors.words), *frequent])
    sizes = {"dimensions": vectors.matrix.shape[1], "hidden": settings.hidden, "filters": settings.filters}
    classifier = PolitenessClassifier.untrained(vocabulary, sizes)
    start_from(classifier.network.embedding, vocabulary, vectors)
    network = classifier.network.to(folders.device())
    optimiser = torch.optim.Adam(network.parameters(), settings.learning_rate, fused=True)
    examples = [(vocabulary.numbers(words(text)), float(polite)) for text, polite in training]
    best, best_weights = -1.0, {}
    for epoch in range(1, settings.epochs + 1):
        network.train()
        for batch in batches(examples, settings.batch_size, lambda example: len(example[0]), rng):
            rows, labels = zip(*batch, strict=True)
            odds = network(rows)
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(odds, odds.new_tensor(labels)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
            optimiser.step()
        network.eval()
        reached = accuracy(classifier, dev)
        notify(f"Classifier, epoch {epoch} of {settings.epochs}: {reached:.1f}% right on the dev split.")
        if reached > best:
            best, best_weights = reached, {name: t.clone() for name, t in network.state_dict().items()}
            classifier.training.update(asdict(settings), kept_epoch=epoch, dev_accuracy=round(reached, 2))
    network.load_state_dict(best_weights)
    return classifier
