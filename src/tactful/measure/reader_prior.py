"""How much readers differ from one another: the prior behind the default fit and the questionnaire."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tactful._storage import read_document, write_document
from tactful.measure.reader_files import SHIPPED
from tactful.strategies.catalogue import catalogue

PRIOR_FILE = "_prior.json"
_KIND = "reader prior"
_FORMAT = 1


@dataclass(frozen=True)
class Prior:
    """Variances: of one rating around what the reader would say, and of each offset across readers."""

    noise: float
    intercept: float
    strategies: Mapping[str, float]
    typical_strategy: float  # For a strategy that the catalogue gained after the prior was estimated.

    def variances(self) -> NDArray[np.float64]:
        """One for each column of `design_matrix(..., catalogue())`."""
        by_strategy = (self.strategies.get(name, self.typical_strategy) for name in catalogue())
        return np.array([self.intercept, *by_strategy])


def design_matrix(messages: Sequence[Set[str]], strategies: Iterable[str]) -> NDArray[np.float64]:
    """A row for each message: 1 for the intercept, then 1 or 0 for each strategy."""
    columns = ([name in found for found in messages] for name in strategies)
    return np.array([[True] * len(messages), *columns], dtype=np.float64).T


@cache
def shipped_prior() -> Prior:
    document = read_document(SHIPPED / PRIOR_FILE, _KIND, _FORMAT)
    return Prior(**document["variances"])


def save_prior(prior: Prior, folder: Path) -> None:
    write_document(folder / PRIOR_FILE, _KIND, _FORMAT, {"variances": asdict(prior)})
