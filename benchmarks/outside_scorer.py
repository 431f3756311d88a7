"""A politeness scorer that shares no code or weights with the encoder or the detector, for judging rewrites.

It learns from the Stanford corpus's training split, which the encoder also sees, and from nothing else.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline, make_union

from benchmarks.record import record
from tactful.datasets import rated

PENALTY = 5.0


class OutsideScorer:
    """Ridge regression on TF-IDF word and character n-grams. Making one fits it, in a few seconds."""

    def __init__(self, examples: Sequence[rated.Rated] = ()) -> None:
        """Other `examples` take the place of the Stanford corpus, and bring their own scale."""
        requests = examples or [
            rated.Rated(r.text, r.politeness) for r in rated.stanford() if r.split == "train"
        ]
        ratings = np.array([request.rating for request in requests])
        words = TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), min_df=3, sublinear_tf=True)
        self._model = make_pipeline(make_union(words, characters), Ridge(PENALTY, solver="sparse_cg"))
        self._model.fit([request.text for request in requests], ratings)
        self.median = float(np.median(ratings))

    def score(self, texts: Iterable[str]) -> np.ndarray:
        """Politeness on Fu et al.'s scale, from -3 to 3."""
        texts = list(texts)
        return self._model.predict(texts) if texts else np.empty(0)


def accuracy(scorer: OutsideScorer, split: rated.Split = "test") -> dict[str, float]:
    """Per section, on Niu and Bansal's split. A request counts as polite above the training median."""
    figures = {}
    for section in ("wikipedia", "stack-exchange"):
        requests = [r for r in rated.stanford() if r.section == section and r.split == split]
        guesses = scorer.score(request.text for request in requests) > scorer.median
        figures[section] = float(np.mean(guesses == [request.polite for request in requests]))
    return figures


if __name__ == "__main__":
    record("outside_scorer", {"accuracy": accuracy(OutsideScorer())}, penalty=PENALTY)
