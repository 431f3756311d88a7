from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from tactful.measure.comparison.inference import Design, log_odds_ratio, mean_difference
from tactful.measure.comparison.omnibus import any_mean_differs, any_rate_differs

SIDES = np.repeat([0, 1, 2], [60, 90, 120])
GROUPS = {"none": np.arange(270), "within sides": np.arange(270) // 10, "across sides": np.arange(270) % 30}


def omnibus(design, values, test=any_mean_differs, of_two=mean_difference):
    pairs = [design.between(*two) for two in combinations(range(3), 2)]
    return test(design, values, [of_two(own, values[rows], 0.05) for rows, own in pairs])


def test_with_no_groups_it_is_welchs_analysis_of_variance():
    values = np.random.default_rng(0).normal(SIDES * 0.2, SIDES + 1)
    samples = [values[side == SIDES] for side in range(3)]
    n = np.array([len(sample) for sample in samples])
    means, w = np.array([s.mean() for s in samples]), n / np.array([s.var(ddof=1) for s in samples])
    h = ((1 - w / w.sum()) ** 2 / (n - 1)).sum()
    f = (w @ (means - np.average(means, weights=w)) ** 2 / 2) / (1 + h / 4)
    found = omnibus(Design(SIDES, GROUPS["none"]), values)
    assert (found.statistic, found.p) == pytest.approx((f, stats.f.sf(f, 2, 8 / (3 * h))))


def test_with_no_groups_rates_get_pearsons_test_and_rare_ones_do_not():
    design, present = Design(SIDES, GROUPS["none"]), np.random.default_rng(0).random(270) < 0.2 + SIDES / 10
    expected = stats.chi2_contingency(stats.contingency.crosstab(SIDES, present).count)
    found = omnibus(design, present.astype(float), any_rate_differs, log_odds_ratio)
    assert (found.statistic, found.p) == pytest.approx((expected.statistic, expected.pvalue))
    assert omnibus(design, (np.arange(270) < 2) * 1.0, any_rate_differs, log_odds_ratio).test == "bonferroni"


@pytest.mark.parametrize("name", GROUPS)
def test_false_findings_are_rare_and_true_ones_are_found(name):
    rng, design, runs = np.random.default_rng(1), Design(SIDES, GROUPS[name]), 200
    draws = [rng.normal(size=270)[GROUPS[name]] + rng.normal(0, SIDES + 1) / 2 for _ in range(runs)]
    assert sum(omnibus(design, values).p < 0.05 for values in draws) <= stats.binom.ppf(0.99, runs, 0.05)
    assert omnibus(design, draws[0] + 3 * (SIDES == 1)).p < 0.01


def test_a_side_that_never_varies():
    assert omnibus(Design(SIDES, GROUPS["none"]), np.zeros(270)).p == 1
