"""Chooses the messages whose ratings tell most about a reader. It knows nothing of how they are asked."""

from collections.abc import Sequence, Set
from pathlib import Path

import numpy as np

from tactful.measure.rating_scale import RatingScale
from tactful.measure.reader_prior import Prior, design_matrix, shipped_prior
from tactful.strategies.catalogue import catalogue
from tactful.strategies.detector import strategies_in

LENGTH = 18
SCALE = RatingScale(1, 7)
INSTRUCTIONS = (
    "Imagine that a colleague sent you each message. How does it come across, "
    "from 1 (very rude) through 4 (neutral) to 7 (very polite)?"
)
CAVEAT = "Expect little: in our tests, this many answers cut the error of a score by only 1%."


def message_pool() -> list[str]:
    return Path(__file__).with_name("questionnaire.txt").read_text(encoding="utf-8").splitlines()


def choose_messages(count: int = LENGTH) -> list[str]:
    """The most telling message comes first, so a questionnaire that is cut short has lost the least."""
    pool = message_pool()
    return [pool[index] for index in most_informative([strategies_in(text) for text in pool], count)]


def most_informative(messages: Sequence[Set[str]], count: int, prior: Prior | None = None) -> list[int]:
    """Indices, each of the message whose rating is least certain once those before it are known.

    That is the greatest gain in information. In a linear Gaussian model it does not depend on the answers.
    """
    prior = prior or shipped_prior()
    design = design_matrix(messages, catalogue())
    covariance = np.diag(prior.variances())
    chosen: list[int] = []
    for _ in range(min(count, len(messages))):
        # Rounded, so that a tie goes to the earlier message on every machine.
        uncertainty = ((design @ covariance) * design).sum(axis=1).round(9)
        uncertainty[chosen] = -np.inf
        best = int(uncertainty.argmax())
        chosen.append(best)
        learned = covariance @ design[best]
        covariance -= np.outer(learned, learned) / (prior.noise + design[best] @ learned)
    return chosen
