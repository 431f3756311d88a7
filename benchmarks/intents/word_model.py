"""The plainest classifier that a team might have: scikit-learn's TF-IDF of words, and a linear SVM."""

from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from tactful.intents.classifier import Guess


class WordModel:
    def __init__(self, examples: Sequence[tuple[str, str]], seed: int) -> None:
        words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
        machine = LinearSVC(dual=True, tol=0.1, random_state=seed)
        self._pipeline = make_pipeline(words, machine).fit(*zip(*examples, strict=True))

    def guess(self, texts: Sequence[str]) -> list[list[Guess]]:
        return [[Guess(intent, 1.0)] for intent in self._pipeline.predict(texts)]
