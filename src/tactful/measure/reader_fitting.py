"""Fits a reader to ratings: shrunk toward the default reader, or by Fu et al.'s least squares."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from tactful.errors import TactfulError
from tactful.measure.analysis import Analysis
from tactful.measure.reader_files import load_reader
from tactful.measure.reader_prior import Prior, design_matrix, shipped_prior
from tactful.measure.readers import Reader
from tactful.strategies.catalogue import catalogue, paper_strategies
from tactful.strategies.literal import detect_literally
from tactful.text.message import Message, checked_text

Method = Literal["shrunk", "paper"]
# The paper says "less than 15 times", but its code also leaves out a strategy seen exactly 15 times.
RARE = 15


@dataclass(frozen=True, slots=True)
class Rating:
    """What someone made of a message, from -3 (very rude) to 3 (very polite)."""

    text: str
    politeness: float

    def __post_init__(self) -> None:
        checked_text(self.text)
        if not -3 <= self.politeness <= 3:
            raise TactfulError(f"A rating must be from -3 to 3, not {self.politeness}. Rescale it first.")


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a fit knows of a message. `base_score` is what a reader's offsets are added to."""

    strategies: frozenset[str]
    base_score: float = 0.0


Mapper = Callable[[Callable[[str], Evidence], Iterable[str]], Iterable[Evidence]]


def fit_reader(ratings: Sequence[Rating], name: str = "reader", method: Method = "shrunk") -> Reader:
    return fit_readers({name: ratings}, method)[0]


def fit_readers(
    groups: Mapping[str, Sequence[Rating]], method: Method = "shrunk", mapper: Mapper = map
) -> list[Reader]:
    """One reader for each group. A message is analysed once, through `mapper`, however many rated it."""
    if method not in ("shrunk", "paper"):
        raise TactfulError(f"There is no method named {method!r}. Choose shrunk or paper.")
    if not all(groups.values()):
        raise TactfulError("There are no ratings to fit a reader to. Give at least one.")
    texts = list(dict.fromkeys(rating.text for ratings in groups.values() for rating in ratings))
    examine = literal_evidence if method == "paper" else encoder_evidence
    evidence = dict(zip(texts, mapper(examine, texts), strict=True))
    fit = partial(fit_least_squares, average=load_reader("average")) if method == "paper" else fit_offsets
    readers = []
    for name, ratings in groups.items():
        reader = fit([evidence[rating.text] for rating in ratings], [rating.politeness for rating in ratings])
        count = f"{len(ratings):,} rating{'s' * (len(ratings) != 1)}"
        readers.append(replace(reader, name=name, description=f"Fitted to {count} by the {method} method."))
    return readers


def encoder_evidence(text: str) -> Evidence:
    analysis = Analysis.of(text)
    return Evidence(analysis.strategies, analysis.politeness)


def literal_evidence(text: str) -> Evidence:
    return Evidence(frozenset(finding.strategy for finding in detect_literally(Message.parse(text))))


def fit_offsets(messages: Sequence[Evidence], ratings: Sequence[float], prior: Prior | None = None) -> Reader:
    """Bayesian ridge regression on how the ratings differ from the base scores: the posterior mean."""
    prior = prior or shipped_prior()
    design = design_matrix([message.strategies for message in messages], catalogue())
    differences = np.array(ratings) - [message.base_score for message in messages]
    precision = design.T @ design + np.diag(prior.noise / prior.variances())
    intercept, *offsets = np.linalg.solve(precision, design.T @ differences).tolist()
    seen = frozenset[str]().union(*(message.strategies for message in messages))
    weights = {name: offset for name, offset in zip(catalogue(), offsets, strict=True) if name in seen}
    return Reader("reader", weights, intercept)


def fit_least_squares(
    messages: Sequence[Evidence], ratings: Sequence[float], average: Reader | None = None
) -> Reader:
    """Fu et al.'s fit on their 18 strategies. Given an `average`, rare strategies keep its weights."""
    start = average or Reader("zero", linear=True)
    counts = Counter(name for message in messages for name in message.strategies)
    fitted = [name for name in paper_strategies() if average is None or counts[name] > RARE]
    design = design_matrix([message.strategies for message in messages], fitted)
    # Solving for the change gives the same fit, or among equally good ones that nearest the average.
    differences = np.array(ratings) - [start.perceive(message.strategies, 0.0) for message in messages]
    shift, *changes = np.linalg.lstsq(design, differences, rcond=None)[0].tolist()
    change = dict(zip(fitted, changes, strict=True))
    weights = {name: start.weight(name) + change.get(name, 0.0) for name in paper_strategies()}
    return Reader("reader", weights, start.intercept + shift, linear=True)
