"""Tactful's scores as a scikit-learn transformer."""

from dataclasses import astuple, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from tactful._api import score_many
from tactful._batch import MISSING
from tactful.errors import TactfulError
from tactful.measure.scoring import Rubric, Score
from tactful.rewriting.options import Location
from tactful.strategies.catalogue import catalogue

_MEASURES = ("politeness", "formality", *(f"rubric_{scale.name}" for scale in fields(Rubric)))
# An empty or foreign message has no scores, and NaN would stop most estimators. These are a blank's.
_UNREAD: list[float | None] = [0.0, 0.0, 1.0, 3.0, 1.0, 1.0, 1.0, 1.0]


class ToneFeatures(TransformerMixin, BaseEstimator):
    """Turns messages into the numbers that `tactful.score` gives. It learns nothing, so it needs no fitting.

    The columns are politeness, formality, the rubric's six scales, and then a 0 or 1 for each strategy.
    A missing message gives a row of NaN. `only` and `reader` are those of `tactful.score`.
    """

    def __init__(self, *, only: str | None = None, reader: Location | None = None) -> None:
        self.only = only
        self.reader = reader

    def fit(self, X: Any, y: object = None) -> Self:
        """Checks the options and the shape of X, and reads no message."""
        score_many(_one_column(X), only=self.only, reader=self.reader)
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        width = len(self.get_feature_names_out())
        scores = score_many(_one_column(X), only=self.only, reader=self.reader)
        rows = ([np.nan] * width if MISSING in score.warnings else self._numbers(score) for score in scores)
        return np.fromiter(rows, dtype=np.dtype((np.float64, width)))

    def _numbers(self, score: Score) -> list[float | None]:
        measures = [score.politeness, score.formality, *astuple(score.rubric)] if score.rubric else _UNREAD
        return [*(() if self.only else measures), *(name in score.strategies for name in catalogue())]

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        return np.array([*(() if self.only else _MEASURES), *catalogue()], dtype=object)

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array, tags.input_tags.allow_nan = True, False, True
        tags.requires_fit = False
        return tags


def _one_column(messages: Any) -> Any:
    """A ColumnTransformer hands over a table of one column when the column is named in a list."""
    if isinstance(messages, str):
        raise TactfulError("That is one message, not several. Put it in a list.")
    shape = getattr(messages, "shape", ())
    return np.asarray(messages, dtype=object)[:, 0] if shape[1:] == (1,) else messages
