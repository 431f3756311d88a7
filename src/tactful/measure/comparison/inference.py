"""Tests of a difference between two sides, whose messages may come in groups such as conversations."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special, stats

Floats = NDArray[np.float64]

# Scores have three decimals, so any spread below this is rounding error.
NO_SPREAD = 1e-9


@dataclass(frozen=True, slots=True)
class Estimate:
    """A bound is None where the data set no limit on that side."""

    value: float
    low: float | None
    high: float | None

    def scaled(self, factor: float) -> "Estimate":
        low, high = (None if bound is None else bound * factor for bound in (self.low, self.high))
        return Estimate(self.value * factor, low, high)


@dataclass(frozen=True, slots=True)
class Outcome:
    estimate: Estimate
    p: float
    degrees_of_freedom: float


class Design:
    """Which side and which group each message is in, both counted from 0. A group may span sides."""

    def __init__(self, sides: NDArray[np.integer], groups: NDArray[np.integer]) -> None:
        self.sides, self._groups = sides, groups
        self._height, self._width = int(sides.max()) + 1, int(groups.max()) + 1
        self._cells = sides.astype(np.int64) * self._width + groups
        self.sizes = self.sums(np.ones(len(sides)))
        self.totals: Floats = self.sizes.sum(axis=1)
        self.shares: Floats = self.sizes / self.totals[:, None]
        self.grouped = bool(self.sizes.sum(axis=0).max() > 1)
        self.shared_groups = int((np.count_nonzero(self.sizes, axis=0) > 1).sum())
        # A large group pulls the mean towards itself, which hides part of its own residual.
        self.weights: Floats = 1 / (self.totals[:, None] * np.sqrt(1 - self.shares))

    def expected_squares(self, variances: Floats) -> Floats:
        """Each side's expected sum of squared influences, given the variances of its groups' sums."""
        residual = variances * (1 - 2 * self.shares) + variances.sum(axis=1, keepdims=True) * self.shares**2
        return np.asarray((self.weights**2 * residual).sum(axis=1))

    def sums(self, values: Floats) -> Floats:
        """A row for each side and a column for each group."""
        sums = np.bincount(self._cells, values, self._height * self._width)
        return np.asarray(sums, np.float64).reshape(self._height, self._width)

    def means_and_influences(self, values: Floats) -> tuple[Floats, Floats]:
        """Each side's mean, and how far each group moves it."""
        sums = self.sums(values)
        means = sums.sum(axis=1) / self.totals
        return means, self.weights * (sums - self.sizes * means[:, None])

    def between(self, first: int, second: int) -> tuple[NDArray[np.bool_], "Design"]:
        """The messages of two sides, and the design of those alone."""
        rows = (self.sides == first) | (self.sides == second)
        groups = np.unique(self._groups[rows], return_inverse=True)[1]
        return rows, Design((self.sides[rows] == second).astype(np.uint8), groups)

    def freedom_of_each_side(self) -> Floats:
        """The degrees of freedom of each mean's variance. With no groups, that is its messages less one."""
        alone = np.array([[1.0], [0.0]])
        pairs = (self.between(side, (side + 1) % self._height)[1] for side in range(self._height))
        return np.array(
            [min(_degrees_of_freedom(own, alone * own.sizes**power) for power in (1, 2)) for own in pairs]
        )


def mean_difference(design: Design, values: Floats, alpha: float) -> Outcome:
    """The first side's mean less the second's, with Bell and McCaffrey's cluster-robust (CR2) error.

    With one message in each group, the error is Welch's.
    """
    means, influence = design.means_and_influences(values)
    difference = float(means[0] - means[1])
    error = float(np.linalg.norm(influence[0] - influence[1]))
    if error < NO_SPREAD:
        return Outcome(Estimate(difference, None, None), 1.0, math.inf)
    # Few groups cannot show how alike a group's messages are, nor which side varies more. So take the
    # fewest degrees of freedom: of independent or identical messages, and equal or observed variances.
    observed = (influence**2).sum(axis=1)
    freedom = min(
        _degrees_of_freedom(design, variances * scale[:, None])
        for variances in (design.sizes, design.sizes**2)
        for scale in (np.ones(2), observed / design.expected_squares(variances))
    )
    margin = error * float(special.stdtrit(freedom, 1 - alpha / 2))
    p = 2 * float(special.stdtr(freedom, -abs(difference) / error))
    return Outcome(Estimate(difference, difference - margin, difference + margin), p, freedom)


def _degrees_of_freedom(design: Design, variances: Floats) -> float:
    """Satterthwaite's tr(M)² / tr(M²), for M the covariance of the groups' influences.

    M is a diagonal matrix plus one of rank four, and is never built, which keeps this linear in groups.
    """
    diagonal = (design.weights**2 * variances).sum(axis=0)
    basis = np.concatenate([design.weights * design.shares, design.weights * variances])
    core = -np.eye(4, k=2) - np.eye(4, k=-2)
    core[[0, 1], [0, 1]] = variances.sum(axis=1)
    product = core @ basis @ basis.T
    squares = (
        diagonal @ diagonal + 2 * np.trace(core @ (basis * diagonal) @ basis.T) + np.trace(product @ product)
    )
    return float((diagonal.sum() + np.trace(product)) ** 2 / squares)


def log_odds_ratio(design: Design, present: Floats, alpha: float) -> Outcome:
    """How much likelier something is on the first side. `present` is 0 or 1 for each message.

    Fisher's exact test copes with rare and zero counts, where a t-test does not, but knows nothing of
    groups. So it is given counts shrunk by the design effect, and the cluster-robust test must agree.
    """
    counts = design.sums(present).sum(axis=1)
    # A correction in proportion to each side's size keeps zero counts finite and never flips the sign.
    padding = design.totals / design.totals.sum()
    logits = np.log((counts + padding) / (design.totals - counts + padding))
    effects = design_effects(design, present)
    hits, sizes = counts / effects, design.totals / effects
    p, freedom = _fisher(hits, sizes), math.inf
    if design.grouped:
        robust = mean_difference(design, present, alpha)
        if robust.estimate.low is not None:
            p, freedom = max(p, robust.p), robust.degrees_of_freedom
    critical = float(special.stdtrit(freedom, 1 - alpha / 2))
    high = _cornfield_bound(hits, sizes, critical)
    mirrored = _cornfield_bound(hits[::-1], sizes[::-1], critical)
    low = None if mirrored is None else -mirrored
    return Outcome(Estimate(float(logits[0] - logits[1]), low, high), p, freedom)


def design_effects(design: Design, present: Floats) -> Floats:
    """For each side, how many of its messages are worth one independent message.

    The correlation within groups is pooled, since a side with no occurrences says nothing about it.
    """
    residuals = present - present.mean()
    squares = residuals @ residuals
    pairs = (design.sizes * (design.sizes - 1)).sum()
    if not pairs or not squares:
        return np.ones(len(design.totals))
    covariance = ((design.sums(residuals) ** 2).sum() - squares) / pairs
    correlation = np.clip(covariance * len(present) / squares, 0, 1)
    return np.asarray(1 + correlation * ((design.sizes * design.shares).sum(axis=1) - 1))


def _fisher(hits: Floats, sizes: Floats) -> float:
    found, missed = np.rint(hits), np.rint(sizes - hits)
    if not found.sum() or not missed.sum():
        return 1.0
    tails = stats.hypergeom.sf(found - 1, (found + missed).sum(), found.sum(), found + missed)
    return min(1.0, 2 * float(tails.min()))


def _cornfield_bound(hits: Floats, sizes: Floats, critical: float) -> float | None:
    """The upper limit of the log odds ratio. It is close to the exact one and takes fractional counts."""
    (a, c), (b, d) = hits.tolist(), (sizes - hits).tolist()

    def excess(shift: float) -> float:
        precision = 1 / (a + shift) + 1 / (b - shift) + 1 / (c - shift) + 1 / (d + shift)
        return float((shift - 0.5) * math.sqrt(precision) - critical)

    furthest = min(b, c) * (1 - 1e-12)
    if furthest <= 0.5 or excess(furthest) <= 0:
        return None
    shift = optimize.brentq(excess, 0.5, furthest)
    return math.log((a + shift) * (d + shift) / ((b - shift) * (c - shift)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected p-values, which bound the chance of any false finding however the tests are correlated."""
    corrected, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = corrected[index] = min(1.0, max(floor, (len(p_values) - rank) * p_values[index]))
    return corrected
