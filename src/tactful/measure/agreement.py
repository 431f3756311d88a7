"""How well raters agree, when each item may have other raters and another number of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special


@dataclass(frozen=True, slots=True)
class Agreement:
    items: int
    icc: float  # ICC(1,k): how reliable an item's mean rating is.
    icc_low: float  # Its 95% interval.
    icc_high: float
    alpha: float  # Krippendorff's alpha for interval data: how reliable a single rating is.


def agreement(ratings_by_item: Sequence[Sequence[float]]) -> Agreement | None:
    """None unless there are two items with two ratings each, and the items' means differ."""
    items = [ratings for ratings in ratings_by_item if len(ratings) > 1]
    if len(items) < 2:
        return None
    sizes = np.array([len(ratings) for ratings in items])
    values, owners = np.concatenate(items), np.repeat(np.arange(len(items)), sizes)
    means = np.bincount(owners, values) / sizes
    if np.ptp(means) < 1e-9:
        return None
    squares = np.bincount(owners, (values - means[owners]) ** 2)
    between_freedom, within_freedom = len(items) - 1, len(values) - len(items)
    between = sizes @ (means - values.mean()) ** 2 / between_freedom
    noise = squares.sum() / within_freedom / between
    low, high = 1 - noise * special.fdtri(between_freedom, within_freedom, [0.975, 0.025])
    disagreement = (squares * sizes / (sizes - 1)).sum() / len(values)
    alpha = 1 - disagreement / values.var(ddof=1)
    return Agreement(len(items), float(1 - noise), float(low), float(high), float(alpha))
