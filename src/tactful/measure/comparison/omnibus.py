"""Tests of whether any of three or more sides differs from the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from tactful.measure.comparison.inference import NO_SPREAD, Design, Floats, Outcome, design_effects

_FEWEST_EXPECTED = 5


@dataclass(frozen=True, slots=True)
class Omnibus:
    test: str  # welch, wald, chi-square, or bonferroni where the data are too few for those.
    statistic: float | None
    degrees_of_freedom: tuple[float, ...]
    p: float


def any_mean_differs(design: Design, values: Floats, pairs: Sequence[Outcome]) -> Omnibus:
    """Welch's analysis of variance, on cluster-robust (CR2) variances. `pairs` tests every two sides."""
    means, influence = design.means_and_influences(values)
    covariance = influence @ influence.T
    if np.sqrt(covariance.diagonal().min()) < NO_SPREAD:
        return _bonferroni(pairs)
    if design.shared_groups:
        return _wald(means, covariance, pairs)
    sides, precision = len(means), 1 / covariance.diagonal()
    shares = precision / precision.sum()
    slack = float(((1 - shares) ** 2 / design.freedom_of_each_side()).sum()) / (sides**2 - 1)
    between = float(precision @ (means - shares @ means) ** 2) / (sides - 1)
    return _f_test("welch", between / (1 + 2 * (sides - 2) * slack), sides - 1, 1 / (3 * slack))


def any_rate_differs(design: Design, present: Floats, pairs: Sequence[Outcome]) -> Omnibus:
    """Pearson's test, on counts shrunk by the design effect. With groups, the test of means must agree."""
    effects = design_effects(design, present)
    hits, sizes = design.sums(present).sum(axis=1) / effects, design.totals / effects
    rate = hits.sum() / sizes.sum()
    if sizes.min() * min(rate, 1 - rate) < _FEWEST_EXPECTED:
        return _bonferroni(pairs)
    statistic, freedom = (
        float(((hits - rate * sizes) ** 2 / (sizes * rate * (1 - rate))).sum()),
        len(sizes) - 1,
    )
    tests = [Omnibus("chi-square", statistic, (freedom,), float(special.chdtrc(freedom, statistic)))]
    tests += [any_mean_differs(design, present, pairs)] if design.grouped else []
    return max(tests, key=lambda test: test.p)


def _wald(means: Floats, covariance: Floats, pairs: Sequence[Outcome]) -> Omnibus:
    """Groups on several sides correlate the means. Hotelling's test, with the pairs' least freedom."""
    count = len(means) - 1
    contrasts = np.eye(count, count + 1) - np.eye(count, count + 1, k=1)
    spread, gaps = contrasts @ covariance @ contrasts.T, contrasts @ means
    freedom = min(pair.degrees_of_freedom for pair in pairs)
    if not 2 * count <= freedom < np.inf or np.linalg.eigvalsh(spread)[0] < NO_SPREAD**2:
        return _bonferroni(pairs)
    left = freedom - count + 1
    return _f_test(
        "wald", float(gaps @ np.linalg.solve(spread, gaps)) * left / (freedom * count), count, left
    )


def _f_test(name: str, statistic: float, above: float, below: float) -> Omnibus:
    return Omnibus(name, statistic, (above, below), float(special.fdtrc(above, below, statistic)))


def _bonferroni(pairs: Sequence[Outcome]) -> Omnibus:
    return Omnibus("bonferroni", None, (), min(1.0, len(pairs) * min(pair.p for pair in pairs)))
