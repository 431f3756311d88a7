"""How far to trust a wording: the judge's verdict, the reworder's surprise and a count, weighed together."""

import math
from typing import NamedTuple

from tactful.rewriting.checks.meaning import log_odds, verdict_on, words_lost
from tactful.rewriting.wordings import Offer


class Signs(NamedTuple):
    always: float
    judged_changed: float
    judged_good: float
    by_rule: float
    surprise: float
    least_surprise: float  # Of the sentence's likeliest wording, so how hard the sentence is.
    lost: float


# Logistic regressions on held-out marks. `python -m benchmarks.trust` fits them.
_RISK = Signs(-1.81, 0.78, 0.31, -0.09, 0.94, 0.3, 0.38)
_PROMISE = Signs(2.04, 0.1, 0.62, -2.52, -1.15, -0.39, -0.23)


class Trust(NamedTuple):
    risk: float  # The chance that a reader finds the meaning changed.
    promise: float  # The chance that a reader would send it.


def trust_in(offer: Offer) -> Trust:
    if not offer.text:
        verdict = verdict_on(offer.proposal)
        return Trust(verdict.changed, verdict.send)
    return Trust(*(_chance(signs_of(offer), weights) for weights in (_RISK, _PROMISE)))


def signs_of(offer: Offer) -> Signs:
    verdict = verdict_on(offer.proposal)
    counts = map(math.sqrt, (offer.surprise or 0.0, offer.least_surprise, words_lost(offer.proposal)))
    return Signs(1.0, log_odds(verdict.changed), log_odds(verdict.send), offer.surprise is None, *counts)


def _chance(signs: Signs, weights: Signs) -> float:
    return 1 / (1 + math.exp(-sum(sign * weight for sign, weight in zip(signs, weights, strict=True))))
