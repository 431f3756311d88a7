"""Fits the linear intent classifiers: one support vector machine for each intent."""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from tactful.english.identifiers import in_words
from tactful.errors import require
from tactful.intents.embeddings import Embedder
from tactful.intents.linear import Features, LinearClassifier

# These were chosen on the development sets that docs/research/intents.md names.
_COST_WITH_EMBEDDINGS, _COST_WITHOUT = 0.3, 1.0
_BLANK_WEIGHT = 100.0


def train_linear(
    examples: Sequence[tuple[str, str]], embedder: Embedder | None, seed: int = 0
) -> LinearClassifier:
    svm = require("sklearn.svm", "train")
    intents = sorted({intent for _, intent in examples})
    if embedder:
        # An intent's name is often a fair description of it.
        examples = [*examples, *((in_words(name), name) for name in intents if any(map(str.isalpha, name)))]
    texts = [text for text, _ in examples]
    features, rows = Features.fit(texts, embedder)
    numbers = {intent: number for number, intent in enumerate(intents)}
    # A blank row belongs to no intent. Without it, among few intents, any message would belong to one.
    rows = sparse.vstack([rows, sparse.csr_matrix((1, rows.shape[1]), dtype=rows.dtype)], format="csr")
    labels = [*(numbers[intent] for _, intent in examples), len(intents)]
    cost = _COST_WITH_EMBEDDINGS if embedder else _COST_WITHOUT
    machine = svm.LinearSVC(C=cost, dual=True, tol=0.1, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # It takes few examples of many intents for a mistake.
        machine.fit(rows, labels, sample_weight=[*[1.0] * len(texts), _BLANK_WEIGHT])
    weights = np.ascontiguousarray(machine.coef_[:-1].T, dtype=np.float32)
    return LinearClassifier(intents, features, weights, machine.intercept_[:-1].astype(np.float32))
