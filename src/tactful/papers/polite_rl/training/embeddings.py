"""The word vectors that the classifier and the replier start from."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch

from tactful.datasets.messages import messages
from tactful.measure.formality_features.vectors import WordVectors
from tactful.papers.polite_rl.classifier import PolitenessClassifier
from tactful.papers.polite_rl.vocabulary import Vocabulary, words

_SPREAD = 0.3


def generic_vectors(seed: int) -> WordVectors:
    """Word2vec on the Stanford corpus's training part and the talk pages."""
    return domain_vectors(messages("talk-pages"), seed)


def domain_vectors(texts: Iterable[str], seed: int) -> WordVectors:
    """Word2vec on the Stanford corpus's training part and a domain's own text."""
    return WordVectors.train(map(words, [*messages("stanford"), *dict.fromkeys(texts)]), seed)


def vectors_of(classifier: PolitenessClassifier) -> WordVectors:
    weights = classifier.network.embedding.weight.detach().cpu()
    entries = classifier.vocabulary.entries
    return WordVectors(entries, weights[classifier.vocabulary.numbers(entries)].numpy())


def start_from(embedding: Any, vocabulary: Vocabulary, vectors: WordVectors) -> None:
    """Fill a torch embedding. A word that has no vector starts as slight noise."""
    # Vectors from a small corpus share one large direction, which tells the network nothing.
    matrix = vectors.matrix - vectors.matrix.mean(axis=0)
    matrix *= _SPREAD / max(float(matrix.std()), 1e-6)
    # The lower-case spelling's vector, or else that of the most frequent spelling.
    rows = {word.lower(): row for row, word in reversed(list(enumerate(vectors.words)))}
    rows |= {word: row for row, word in enumerate(vectors.words)}
    known = [word for word in vocabulary.entries if word in rows]
    with torch.no_grad():
        embedding.weight.normal_(std=_SPREAD / 3)
        chosen = np.ascontiguousarray(matrix[[rows[word] for word in known]])
        embedding.weight[vocabulary.numbers(known)] = torch.from_numpy(chosen)
