"""The features as a scikit-learn transformer."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tactful.errors import TactfulError, require
from tactful.measure.formality_features.groups import (
    GROUPS,
    Features,
    WordKnowledge,
    checked_groups,
    describe,
)
from tactful.measure.formality_features.parsing import EXTRA, ParsedMessage, parse_messages
from tactful.measure.formality_features.vectors import WordVectors

require("sklearn", EXTRA)

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_is_fitted  # noqa: E402

Messages = Iterable[str | ParsedMessage]


class FormalityFeatures(TransformerMixin, BaseEstimator):
    """Turns messages into a sparse matrix of Pavlick and Tetreault's features, unscaled.

    A message is a string, or a `ParsedMessage` from `parse_messages`, which saves parsing it in every fold.

    groups: which of `GROUPS` to compute.
    vectors: for the word2vec group. If None, they are trained on the messages given to `fit`, with `seed`.
    lexicon: formality scores of lower-case words, from 0 to 1. If None, that one feature is left out.
    min_count: a feature found in fewer messages than this gets no column.
    """

    def __init__(
        self,
        groups: Sequence[str] = GROUPS,
        vectors: WordVectors | None = None,
        lexicon: Mapping[str, float] | None = None,
        min_count: int = 2,
        seed: int = 0,
    ) -> None:
        self.groups = groups
        self.vectors = vectors
        self.lexicon = lexicon
        self.min_count = min_count
        self.seed = seed

    def fit(self, X: Messages, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Messages, y: object = None) -> sparse.csr_matrix:
        self.groups_ = checked_groups(self.groups)
        messages = _parsed(X)
        vectors = self.vectors
        if vectors is None and "word2vec" in self.groups_:
            sentences = ([token.text for token in s.tokens] for m in messages for s in m.sentences)
            vectors = WordVectors.train(sentences, self.seed)
        self.knowledge_ = WordKnowledge(self.lexicon, vectors)
        rows = [describe(message, self.groups_, self.knowledge_) for message in messages]
        counts = Counter(name for row in rows for name in row)
        names = sorted(name for name, count in counts.items() if count >= self.min_count)
        if not names:
            raise TactfulError(
                f"No feature occurs in {self.min_count} or more messages. Give more, or lower min_count."
            )
        self.vocabulary_ = {name: column for column, name in enumerate(names)}
        return self._matrix(rows)

    def transform(self, X: Messages) -> sparse.csr_matrix:
        check_is_fitted(self, "vocabulary_")
        return self._matrix(describe(message, self.groups_, self.knowledge_) for message in _parsed(X))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self, "vocabulary_")
        return np.array(list(self.vocabulary_), dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _matrix(self, rows: Iterable[Features]) -> sparse.csr_matrix:
        values: list[float] = []
        columns: list[int] = []
        ends = [0]
        for row in rows:
            known = [name for name, value in row.items() if value and name in self.vocabulary_]
            values += (row[name] for name in known)
            columns += (self.vocabulary_[name] for name in known)
            ends.append(len(values))
        shape = (len(ends) - 1, len(self.vocabulary_))
        return sparse.csr_matrix((values, columns, ends), shape, dtype=np.float64).sorted_indices()


def _parsed(messages: Messages) -> list[ParsedMessage]:
    # Iterating over a string or a data frame would quietly give its letters or its column names.
    if isinstance(messages, str) or getattr(messages, "ndim", 1) != 1:
        raise TactfulError("Expected a list of messages. Pass a list, or one column of a table.")
    given = list(messages)
    fresh = parse_messages(message for message in given if not isinstance(message, ParsedMessage))
    return [message if isinstance(message, ParsedMessage) else next(fresh) for message in given]
