"""How far to trust a wording: two models' verdicts and a few counts, weighed together."""

import math
from typing import NamedTuple

from tactful.models.reworder import Wording
from tactful.rewriting.checks.meaning import log_odds, verdict_on, words_added, words_lost
from tactful.rewriting.proposal import Proposal


class Signs(NamedTuple):
    always: float
    judged_changed: float
    judged_good: float
    own_changed: float
    own_good: float
    surprise: float
    lost: float
    added: float


# Logistic regressions on held-out marks. `python -m benchmarks.trust` fits them.
_RISK = Signs(-1.5, 0.5, 0.0, 0.5, 0.0, 0.3, 0.5, 0.3)
_PROMISE = Signs(1.0, 0.0, 0.5, 0.0, 0.5, -0.5, 0.0, 0.0)


class Trust(NamedTuple):
    risk: float  # The chance that a reader finds the meaning changed.
    promise: float  # The chance that a reader would send it.


def trust_in(proposal: Proposal, wording: Wording | None) -> Trust:
    signs = signs_of(proposal, wording)
    return Trust(*(_chance(signs, weights) for weights in (_RISK, _PROMISE)))


def signs_of(proposal: Proposal, wording: Wording | None) -> Signs:
    """A wording that rules made has only the judge's verdict, which then counts twice."""
    judged = verdict_on(proposal)
    own, surprise = (wording.verdict, wording.surprise) if wording else (judged, 2.0)
    verdicts = map(log_odds, (judged.changed, judged.send, own.changed, own.send))
    counts = map(math.sqrt, (surprise, words_lost(proposal), words_added(proposal)))
    return Signs(1.0, *verdicts, *counts)


def _chance(signs: Signs, weights: Signs) -> float:
    return 1 / (1 + math.exp(-sum(sign * weight for sign, weight in zip(signs, weights, strict=True))))
