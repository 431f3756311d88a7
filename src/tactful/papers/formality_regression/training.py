"""Fits Pavlick and Tetreault's feature model, by ridge regression: the supplement names no learner."""

import csv
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, stats
from sklearn.linear_model import Ridge

from tactful.datasets import rated
from tactful.datasets.messages import messages
from tactful.datasets.registry import locate
from tactful.errors import TactfulError
from tactful.files.tables import read_table
from tactful.measure.formality_features.groups import WordKnowledge, group_of
from tactful.measure.formality_features.parsing import parse_messages, split_tokens
from tactful.measure.formality_features.transformer import FormalityFeatures
from tactful.measure.formality_features.vectors import WordVectors
from tactful.papers.formality_regression.model import FeatureModel, Regression
from tactful.text.message import checked_text

STRENGTHS = (10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0, 10000.0)
FEWEST_ROWS = 10
LARGEST_RATING = 1e9
# The open corpora that people wrote freely. The rest are task dialogs, with few distinct words.
VECTOR_CORPORA = (
    *("formality", "stanford", "emobank", "talk-pages", "enron-polite", "enron-blunt"),
    *("paradetox", "convai2017", "mqr"),
)
LEXICON = "pavlick-nenkova-2015"

# These groups have many columns in one unit, and are scaled as a whole to this total variance.
# Standardising each column, as in the other groups, would make the rarest features the loudest.
_GROUP_VARIANCE = {"constituency": 10, "dependency": 10, "ngram": 40, "part-of-speech": 10, "word2vec": 20}


@dataclass(frozen=True)
class Tuned:
    regression: Regression
    strength: float
    dev_spearman: float | None  # None where the ratings or the predictions are all alike.


def corpus_examples(genre: str | None = None) -> list[rated.Rated]:
    if genre is not None and genre not in rated.FORMALITY_GENRES:
        raise TactfulError(f"There is no genre {genre!r}. Choose from: {', '.join(rated.FORMALITY_GENRES)}.")
    chosen = (s for s in rated.formality() if s.split != "test" and genre in (None, s.genre))
    return [rated.Rated(sentence.text, sentence.formality, sentence.split) for sentence in chosen]


def table_examples(
    path: Path, column: str | None, rating: str, seed: int, notify: Callable[[str], None]
) -> list[rated.Rated]:
    """The rows that have a text and a rating. A random fifth of the distinct texts is the dev split."""
    rows, skipped = [], 0
    with read_table(path, expect=[column or "text", rating]) as table:
        column, rating = table.text_column(column), table.column(rating, option="--rating")
        for row in table:
            if row.error:
                raise TactfulError(f"{path}, line {row.line}: {row.error}. Correct or remove it.")
            text, value = checked_text(table.text(row, column)), table.number(row, rating)
            if value is None or not text.strip():
                skipped += 1
            elif abs(value) <= LARGEST_RATING:
                rows.append((text, value))
            else:
                raise TactfulError(f"{path}, line {row.line}: the rating {value} is too large. Correct it.")
    texts = sorted({text for text, _ in rows})
    if len(texts) < FEWEST_ROWS:
        raise TactfulError(
            f"{path} has {len(texts)} different rated texts, and training needs {FEWEST_ROWS}. Add more."
        )
    if len({value for _, value in rows}) == 1:
        raise TactfulError(
            f"Every rating in {path} is the same, so there is nothing to learn. Check --rating."
        )
    if skipped:
        notify(f"Rows skipped for an empty text or rating: {skipped:,}.")
    dev = set(random.Random(seed).sample(texts, len(texts) // 5))
    return [rated.Rated(text, value, "dev" if text in dev else "train") for text, value in rows]


def read_lexicon() -> dict[str, float]:
    """Pavlick and Nenkova's formality scores, for single words."""
    path = locate(LEXICON, "formality/automatic/phrase-scores")
    with path.open(encoding="utf-8", newline="") as stream:
        rows = csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {phrase: float(score) for score, phrase, *_ in rows if " " not in phrase}


def open_corpus_vectors(seed: int) -> WordVectors:
    texts = [text for corpus in VECTOR_CORPORA for text in messages(corpus)]
    random.Random(seed).shuffle(texts)
    return WordVectors.train(map(split_tokens, texts), seed)


def gather_knowledge(vectors_file: Path | None, seed: int, notify: Callable[[str], None]) -> WordKnowledge:
    """A missing public corpus is reported, but does not stop the training."""
    vectors = WordVectors.read(vectors_file) if vectors_file else None
    lexicon = None
    try:
        lexicon = read_lexicon()
    except TactfulError as error:
        notify(f"Leaving out the words' formality scores. {error}")
    try:
        vectors = vectors or open_corpus_vectors(seed)
    except TactfulError as error:
        notify(f"Training the word vectors on the rated texts alone. {error}")
    return WordKnowledge(lexicon, vectors)


def train_feature_model(
    examples: Sequence[rated.Rated], knowledge: WordKnowledge, seed: int = 0
) -> FeatureModel:
    features = FormalityFeatures(vectors=knowledge.vectors, lexicon=knowledge.lexicon, seed=seed)
    matrix = features.fit_transform(parse_messages(example.text for example in examples))
    names = features.get_feature_names_out().tolist()
    ratings = np.array([example.rating for example in examples])
    tuned = tune_ridge(matrix, names, ratings, np.array([example.split == "dev" for example in examples]))
    training = {
        "messages": len(examples),
        "strength": tuned.strength,
        "dev_spearman": tuned.dev_spearman,
        "seed": seed,
        "lexicon": knowledge.lexicon is not None,
        "vectors": "from the rated texts" if knowledge.vectors is None else "pretrained",
    }
    return FeatureModel(names, tuned.regression, features.knowledge_, training)


def tune_ridge(
    matrix: sparse.csr_matrix, names: Sequence[str], ratings: NDArray[np.float64], is_dev: NDArray[np.bool_]
) -> Tuned:
    """Choose the strength with the least squared error on the dev rows, then fit on all rows."""
    trials = _fit(matrix[~is_dev], names, ratings[~is_dev], STRENGTHS)
    predictions = [predict_rows(trial, matrix[is_dev]) for trial in trials]
    best = int(np.argmin([np.mean((predicted - ratings[is_dev]) ** 2) for predicted in predictions]))
    varied = np.ptp(predictions[best]) > 0 and np.ptp(ratings[is_dev]) > 0
    spearman = round(float(stats.spearmanr(predictions[best], ratings[is_dev])[0]), 3) if varied else None
    (regression,) = _fit(matrix, names, ratings, [STRENGTHS[best]])
    return Tuned(regression, STRENGTHS[best], spearman)


def predict_rows(fit: Regression, matrix: sparse.csr_matrix) -> NDArray[np.float64]:
    raw = fit.intercept + _capped(matrix, fit.ceilings) @ fit.weights - fit.means @ fit.weights
    return np.asarray(np.clip(raw, fit.lowest, fit.highest))


def _fit(
    matrix: sparse.csr_matrix, names: Sequence[str], ratings: NDArray[np.float64], strengths: Sequence[float]
) -> list[Regression]:
    owners = np.array([group_of(name) for name in names])
    ceilings = _ceilings(matrix, ~np.isin(owners, list(_GROUP_VARIANCE)))
    matrix = _capped(matrix, ceilings)
    means = np.asarray(matrix.mean(axis=0)).ravel()
    variances = np.asarray(matrix.power(2).mean(axis=0)).ravel() - means**2
    for group, total in _GROUP_VARIANCE.items():
        variances[owners == group] = variances[owners == group].sum() / total
    scales = np.where(variances > 1e-9, np.maximum(variances, 1e-9) ** -0.5, 0.0)
    scaled = matrix @ sparse.diags(scales)
    summary = float(ratings.mean()), float(ratings.min()), float(ratings.max())
    fits = (Ridge(alpha=strength, solver="sparse_cg").fit(scaled, ratings) for strength in strengths)
    return [Regression(fit.coef_ * scales, means, ceilings, *summary) for fit in fits]


def _ceilings(matrix: sparse.csr_matrix, trimmed: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Without a ceiling, fifty exclamation marks would count fifty times as much as one."""
    by_column = matrix.tocsc()
    ceilings = by_column.max(axis=0).toarray().ravel()
    for column in np.flatnonzero(trimmed & (ceilings > 0)):
        ceilings[column] = np.quantile(by_column[:, column].data, 0.95)
    return np.asarray(np.maximum(ceilings, 0))


def _capped(matrix: sparse.csr_matrix, ceilings: NDArray[np.float64]) -> sparse.csr_matrix:
    capped = matrix.copy()
    capped.data = np.minimum(capped.data, ceilings[capped.indices])
    return capped
