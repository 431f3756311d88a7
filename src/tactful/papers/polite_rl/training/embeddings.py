"""The word vectors that the classifier and the replier start from."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch

from tactful.datasets.messages import messages
from tactful.errors import require
from tactful.measure.formality_features.vectors import WordVectors
from tactful.papers.polite_rl.classifier import PolitenessClassifier
from tactful.papers.polite_rl.vocabulary import Vocabulary, words

_SPREAD = 0.3
_PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"


def generic_vectors(seed: int) -> WordVectors:
    """Word2vec on the Stanford corpus's training part and the talk pages."""
    return domain_vectors(messages("talk-pages"), seed)


def domain_vectors(texts: Iterable[str], seed: int) -> WordVectors:
    """Word2vec on the Stanford corpus's training part and a domain's own text."""
    return WordVectors.train(map(words, [*messages("stanford"), *dict.fromkeys(texts)]), seed)


def pretrained_vectors() -> WordVectors:
    """MiniLM's input embeddings, for the words of the same two corpora. A word is the sum of its pieces."""
    transformers = require("transformers", "train")
    pieces = transformers.AutoModel.from_pretrained(_PRETRAINED).get_input_embeddings().weight.detach()
    counts = Counter(
        word for corpus in ("stanford", "talk-pages") for text in messages(corpus) for word in words(text)
    )
    known = [word for word, count in counts.most_common() if count > 1]
    spelt = transformers.AutoTokenizer.from_pretrained(_PRETRAINED)(known, add_special_tokens=False).input_ids
    rows = [pieces[numbers].sum(dim=0) / max(1, len(numbers)) ** 0.5 for numbers in spelt]
    return WordVectors(known, torch.stack(rows).numpy())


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
