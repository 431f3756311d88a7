"""The feature model's Spearman on the test split: by genre, across genres, and by group of features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse, stats

from benchmarks.record import record
from tactful.datasets import rated
from tactful.measure.formality_features.groups import GROUPS, WordKnowledge, group_of
from tactful.measure.formality_features.parsing import ParsedMessage, parse_messages
from tactful.measure.formality_features.transformer import FormalityFeatures
from tactful.papers.formality_regression.training import (
    open_corpus_vectors,
    predict_rows,
    read_lexicon,
    tune_ridge,
)

SEED = 0


@dataclass(frozen=True)
class Experiment:
    """One training set and the whole test split, as matrices with the training set's columns."""

    names: np.ndarray
    training: list[rated.FormalitySentence]
    training_matrix: sparse.csr_matrix
    test: list[rated.FormalitySentence]
    test_matrix: sparse.csr_matrix

    def spearman(self, groups: Sequence[str] = GROUPS) -> dict[str, float]:
        kept = np.array([group_of(name) in groups for name in self.names])
        ratings = np.array([sentence.formality for sentence in self.training])
        is_dev = np.array([sentence.split == "dev" for sentence in self.training])
        tuned = tune_ridge(self.training_matrix[:, kept], self.names[kept], ratings, is_dev)
        predicted = predict_rows(tuned.regression, self.test_matrix[:, kept])
        actual = np.array([sentence.formality for sentence in self.test])
        genres = np.array([sentence.genre for sentence in self.test])
        return {
            genre: float(stats.spearmanr(predicted[genres == genre], actual[genres == genre])[0])
            for genre in rated.FORMALITY_GENRES
        }


def prepare(
    parses: dict[rated.FormalitySentence, ParsedMessage], knowledge: WordKnowledge, genre: str | None
) -> Experiment:
    training = [s for s in rated.formality() if s.split != "test" and genre in (None, s.genre)]
    test = [s for s in rated.formality() if s.split == "test"]
    features = FormalityFeatures(vectors=knowledge.vectors, lexicon=knowledge.lexicon)
    training_matrix = features.fit_transform(parses[sentence] for sentence in training)
    test_matrix = features.transform(parses[sentence] for sentence in test)
    return Experiment(features.get_feature_names_out(), training, training_matrix, test, test_matrix)


def main() -> None:
    knowledge = WordKnowledge(read_lexicon(), open_corpus_vectors(SEED))
    sentences = rated.formality()
    parses = dict(zip(sentences, parse_messages(sentence.text for sentence in sentences), strict=True))
    pooled = prepare(parses, knowledge, None)
    genres = rated.FORMALITY_GENRES
    figures = {
        "test_sentences": {genre: sum(s.genre == genre for s in pooled.test) for genre in genres},
        "all_genres": pooled.spearman(),
        "trained_on": {genre: prepare(parses, knowledge, genre).spearman() for genre in genres},
        "alone": {group: pooled.spearman([group]) for group in GROUPS},
        "left_out": {group: pooled.spearman([g for g in GROUPS if g != group]) for group in GROUPS},
    }
    record("formality_features", figures, seed=SEED, encoder=None, features=len(pooled.names))


if __name__ == "__main__":
    main()
