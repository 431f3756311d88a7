"""How far to trust a wording: what the judge, the reworder and the encoder make of it, together."""

import math
from typing import NamedTuple

from tactful.english.words import FUNCTION_WORDS, PLEASES
from tactful.rewriting.checks.meaning import verdict_on
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.wordings import Offer
from tactful.text.tokens import Token

_STEM = 4  # Letters that another form of a word is taken to share with it.


class Signs(NamedTuple):
    always: float
    judged_changed: float
    judged_good: float
    by_rule: float
    surprise: float
    least_surprise: float  # Of the sentence's likeliest wording, so how hard the sentence is.
    lost: float
    left: float  # The encoder's log-odds that the trouble is still there.


# Logistic regressions on marked wordings of the development messages. `python -m benchmarks.trust` fits them.
_RISK = Signs(-1.99, 0.73, 0.26, -0.07, 0.73, 0.33, 0.23, -0.02)
_PROMISE = Signs(1.14, -0.04, 0.51, -2.03, -0.89, -0.59, 0.04, -0.1)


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
    return Signs(
        always=1.0,
        judged_changed=_log_odds(verdict.changed),
        judged_good=_log_odds(verdict.send),
        by_rule=offer.surprise is None,
        surprise=math.sqrt(offer.surprise or 0.0),
        least_surprise=math.sqrt(offer.least_surprise),
        lost=math.sqrt(_words_lost(offer.proposal)),
        left=_log_odds(_trouble_left(offer.proposal)),
    )


def _trouble_left(proposal: Proposal) -> float:
    assert proposal.need is not None
    return max(each.trait(proposal.need.trouble) for each in proposal.after.analysis.encoding.sentences)


def _chance(signs: Signs, weights: Signs) -> float:
    return 1 / (1 + math.exp(-sum(sign * weight for sign, weight in zip(signs, weights, strict=True))))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))


def _words_lost(proposal: Proposal) -> float:
    """Each counts as far as it was not the trouble."""
    assert proposal.need is not None
    readings = proposal.before.analysis.encoding.sentences
    kept = {token.norm[:_STEM] for token in proposal.after.tokens}
    chances = (chance for reading in readings for chance in reading.trouble(proposal.need.trouble))
    return sum(
        1 - chance
        for token, chance in zip(proposal.before.tokens, chances, strict=True)
        if _is_content(token) and token.norm[:_STEM] not in kept
    )


def _is_content(token: Token) -> bool:
    return (
        token.is_word
        and "'" not in token.norm
        and not (token.norm in FUNCTION_WORDS or token.norm in PLEASES)
    )
