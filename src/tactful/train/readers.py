"""Rebuilds the shipped readers, and the prior for fitting new ones, from the Stanford Politeness Corpus."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tactful.datasets.rated import StanfordRequest, stanford
from tactful.measure.reader_files import DIGITS, save_reader
from tactful.measure.reader_fitting import fit_least_squares, literal_evidence
from tactful.measure.reader_prior import Prior, design_matrix, save_prior
from tactful.measure.readers import Reader
from tactful.strategies.catalogue import catalogue
from tactful.strategies.detector import strategies_in

# In the order of `prolific_annotators`. Tests hold each description to the weights.
CHARACTERS = {
    "prefers-asking": "Warms to 'could you' and 'can you'. An apology earns nothing.",
    "generous": "Starts from a kinder view of a plain message.",
    "dislikes-please": "Marks down a 'please' inside a sentence, and warms to praise.",
    "please-and-thanks": "Starts from a harsher view, and rewards 'please' and thanks.",
    "hard-to-charm": "Is moved less by thanks, greetings and 'could you'.",
}
# Each strategy's variance is estimated as if this many more raters had shown the typical one.
_IMAGINED_RATERS = 10
_MIN_OTHER_RATERS = 3
_MAX_ROUNDS = 2000


@dataclass(frozen=True)
class RaterRecord:
    """A rater's messages, as rows of a design matrix, and how each rating differs from the others'."""

    design: NDArray[np.float64]
    differences: NDArray[np.float64]


def wikipedia_requests() -> list[StanfordRequest]:
    return [request for request in stanford() if request.section == "wikipedia"]


def prolific_annotators() -> list[str]:
    """The ids of Fu et al.'s five, the most prolific first."""
    counts = Counter(rater for request in wikipedia_requests() for rater, _ in request.ratings)
    return [rater for rater, _ in counts.most_common(len(CHARACTERS))]


def linear_readers() -> list[Reader]:
    """As in the paper: the average reader, and then one for each prolific annotator."""
    requests = wikipedia_requests()
    messages = [literal_evidence(request.text) for request in requests]
    average = fit_least_squares(messages, [request.politeness for request in requests])
    description = "The mean of five raters, as a sum of weights for Fu et al.'s 18 strategies."
    readers = [replace(average, name="average", description=description)]
    for annotator, (name, description) in zip(prolific_annotators(), CHARACTERS.items(), strict=True):
        rated = [
            (message, rating)
            for message, request in zip(messages, requests, strict=True)
            for rater, rating in request.ratings
            if rater == annotator
        ]
        own = fit_least_squares([message for message, _ in rated], [rating for _, rating in rated], average)
        readers.append(replace(own, name=name, description=description))
    return readers


def as_offsets(reader: Reader, average: Reader) -> Reader:
    """How a linear reader differs from the average. That holds whichever encoder it is added to."""
    differences = {name: weight - average.weights[name] for name, weight in reader.weights.items()}
    offsets = {name: difference for name, difference in differences.items() if difference}
    return replace(reader, weights=offsets, intercept=reader.intercept - average.intercept, linear=False)


def rater_records(requests: Sequence[StanfordRequest], leave_out: Collection[str]) -> list[RaterRecord]:
    """Each rating is set against the other raters' mean for that request, not against any model."""
    messages: dict[str, list[frozenset[str]]] = defaultdict(list)
    differences: dict[str, list[float]] = defaultdict(list)
    for request in requests:
        kept = [(rater, rating) for rater, rating in request.ratings if rater not in leave_out]
        if len(kept) <= _MIN_OTHER_RATERS:
            continue
        strategies, total = strategies_in(request.text), sum(rating for _, rating in kept)
        for rater, rating in kept:
            messages[rater].append(strategies)
            differences[rater].append(rating - (total - rating) / (len(kept) - 1))
    return [
        RaterRecord(design_matrix(messages[rater], catalogue()), np.array(differences[rater]))
        for rater in messages
    ]


def estimate_prior(raters: Sequence[RaterRecord]) -> Prior:
    """The variances of a model with random offsets for each rater, by expectation-maximisation."""
    gram = np.array([rater.design.T @ rater.design for rater in raters])
    moment = np.array([rater.design.T @ rater.differences for rater in raters])
    differences = np.concatenate([rater.differences for rater in raters])
    seen = np.einsum("rii->ri", gram) > 0
    noise, variances = float(differences.var()), np.full(gram.shape[1], 0.1)
    for _ in range(_MAX_ROUNDS):
        covariance = np.linalg.inv(gram / noise + np.diag(1 / variances))
        mean = np.einsum("rij,rj->ri", covariance, moment) / noise
        second_moment = covariance + mean[:, :, None] * mean[:, None, :]
        squared_error = differences @ differences - 2 * (mean * moment).sum() + (gram * second_moment).sum()
        noise = float(squared_error / len(differences))
        squares, counts = (np.einsum("rii->ri", second_moment) * seen).sum(axis=0), seen.sum(axis=0)
        typical = float(squares[1:].sum() / counts[1:].sum())
        previous = variances
        variances = (squares + _IMAGINED_RATERS * typical) / (counts + _IMAGINED_RATERS)
        variances[0] = squares[0] / counts[0]
        if abs(variances - previous).max() < 1e-6:
            break
    intercept, *by_strategy = variances.round(DIGITS).tolist()
    strategies = dict(zip(catalogue(), by_strategy, strict=True))
    return Prior(round(noise, DIGITS), intercept, strategies, round(typical, DIGITS))


def train_readers(folder: Path) -> None:
    average, *annotators = linear_readers()
    for reader in (average, *(as_offsets(annotator, average) for annotator in annotators)):
        save_reader(reader, folder / f"{reader.name}.json")
    # The benchmark tests the prior on the prolific annotators, so it must not have met them.
    requests = [request for request in stanford() if request.split == "train"]
    save_prior(estimate_prior(rater_records(requests, leave_out=prolific_annotators())), folder)
