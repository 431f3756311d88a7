import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg, stats

from tactful.measure.comparison.inference import Design, holm, log_odds_ratio, mean_difference

# How many messages each group has on side A, and on side B.
LAYOUTS = {
    "three groups a side": [(10, 0)] * 3 + [(0, 10)] * 3,
    "few and unequal": [(n, 0) for n in (60, 5, 5, 3, 2, 1)] + [(0, n) for n in (2, 4, 8, 30, 9, 9, 1, 3)],
    "two against thirty": [(20, 0), (2, 0)] + [(0, 5)] * 30,
    "many and unequal": [(n, 0) for n in (1, 2, 3, 5, 8, 12, 20, 30) * 3] + [(0, n) for n in (3, 9, 14) * 6],
    "on both sides": [(5, 1), (1, 7), (3, 3), (9, 2), (4, 0), (0, 6), (12, 10), (2, 2), (8, 0), (1, 1)],
}


def layout(sizes):
    cells = [(side, group) for group, pair in enumerate(sizes) for side in (0, 1) for _ in range(pair[side])]
    return np.array(cells).T


def independent(a, b):
    return Design(np.repeat([0, 1], [a, b]), np.arange(a + b))


def odds(hits_a, a, hits_b, b):
    present = np.concatenate([np.arange(a) < hits_a, np.arange(b) < hits_b]).astype(float)
    return log_odds_ratio(independent(a, b), present, 0.05)


def test_ungrouped_sides_of_one_size_get_welchs_test():
    rng = np.random.default_rng(0)
    a, b = rng.normal(1, 3, 12), rng.normal(0, 1, 12)
    outcome = mean_difference(independent(12, 12), np.concatenate([a, b]), 0.1)
    welch = stats.ttest_ind(a, b, equal_var=False)
    assert (outcome.p, outcome.degrees_of_freedom) == pytest.approx((welch.pvalue, welch.df))
    assert (outcome.estimate.low, outcome.estimate.high) == pytest.approx(
        tuple(welch.confidence_interval(0.9))
    )


@pytest.mark.parametrize("name", LAYOUTS)
def test_agrees_with_cr2_written_out_in_matrices(name):
    sides, groups = layout(LAYOUTS[name])
    values = np.random.default_rng(1).normal(size=len(sides))
    x = np.column_stack([np.ones(len(sides)), 1 - sides])
    coefficients = np.linalg.pinv(x)
    annihilator = np.eye(len(sides)) - x @ coefficients
    rows = []
    for group in np.unique(groups):
        own = groups == group
        adjustment = linalg.fractional_matrix_power(annihilator[np.ix_(own, own)], -0.5).real
        rows.append(coefficients[1, own] @ adjustment @ annihilator[own])
    influence = np.array(rows)
    covariance = influence @ influence.T
    bell_mccaffrey = np.trace(covariance) ** 2 / np.trace(covariance @ covariance)

    outcome = mean_difference(Design(sides, groups), values, 0.05)
    margin = np.linalg.norm(influence @ values) * stats.t.ppf(0.975, outcome.degrees_of_freedom)
    assert outcome.estimate.high == pytest.approx(coefficients[1] @ values + margin)
    assert 1 - 1e-9 <= outcome.degrees_of_freedom <= bell_mccaffrey + 1e-9


@pytest.mark.parametrize("name", LAYOUTS)
def test_false_findings_stay_within_the_level(name):
    sides, groups = layout(LAYOUTS[name])
    design, rng, trials = Design(sides, groups), np.random.default_rng(2), 400
    of_scores = of_strategies = 0
    for _ in range(trials):
        habits = rng.normal(size=groups.max() + 1)[groups]
        values = habits + rng.normal(size=len(groups))
        of_scores += mean_difference(design, values, 0.05).p < 0.05
        of_strategies += log_odds_ratio(design, (values > 1.5).astype(float), 0.05).p < 0.05
    assert max(of_scores, of_strategies) <= stats.binom.ppf(0.995, trials, 0.05)


def test_groups_on_both_sides_cancel_their_own_level():
    sides, groups = layout([(4, 4)] * 12)
    rng = np.random.default_rng(3)
    values = 5 * rng.normal(size=12)[groups] + rng.normal(size=len(groups)) + (sides == 0)
    assert mean_difference(Design(sides, groups), values, 0.05).p < 0.01
    assert mean_difference(Design(sides, groups + 12 * sides), values, 0.05).p > 0.3


def test_repeating_every_message_within_its_group_adds_no_evidence():
    sides, groups = layout([(1, 0)] * 20 + [(0, 1)] * 20)
    present = ((groups < 12) | (groups > 35)).astype(float)
    repeated = Design(sides.repeat(50), groups.repeat(50))
    once = mean_difference(Design(sides, groups), present, 0.05)
    assert mean_difference(repeated, present.repeat(50), 0.05).p == pytest.approx(once.p)
    assert log_odds_ratio(repeated, present.repeat(50), 0.05).p == pytest.approx(odds(12, 20, 4, 20).p)


def test_a_clear_difference_in_rates_is_found_despite_groups():
    sides, groups = layout([(6, 0)] * 40 + [(0, 6)] * 40)
    present = np.random.default_rng(4).random(len(sides)) < np.where(sides, 0.05, 0.3)
    assert log_odds_ratio(Design(sides, groups), present.astype(float), 0.05).p < 0.001


def test_scores_that_never_vary_are_not_a_finding():
    outcome = mean_difference(independent(3, 3), np.repeat([0.1, 0.7], 3), 0.05)
    assert (outcome.p, outcome.estimate.low, outcome.estimate.high) == (1, None, None)


def test_log_odds_match_the_exact_test_and_interval():
    table = [[30, 170], [12, 288]]
    outcome = odds(30, 200, 12, 300)
    exact = np.log(stats.contingency.odds_ratio(table).confidence_interval())
    assert outcome.p == pytest.approx(2 * stats.fisher_exact(table, "greater").pvalue)
    assert (outcome.estimate.low, outcome.estimate.high) == pytest.approx(tuple(exact), abs=0.05)


def test_a_zero_count_leaves_the_interval_open_on_one_side():
    outcome = odds(15, 100, 0, 100)
    assert outcome.p < 0.001
    assert 0 < outcome.estimate.low < outcome.estimate.value < 5
    assert outcome.estimate.high is None


def test_a_rare_strategy_missing_from_a_small_side_is_not_a_finding():
    outcome = odds(0, 50, 30, 30_000)
    assert outcome.p == 1
    assert outcome.estimate.value < 0


@given(st.integers(0, 30), st.integers(2, 30), st.integers(0, 300), st.integers(2, 300))
def test_log_odds_are_finite_inside_their_interval_and_mirror_with_the_sides(hits_a, rest_a, hits_b, rest_b):
    a, b = (hits_a, hits_a + rest_a), (hits_b, hits_b + rest_b)
    forward, backward = odds(*a, *b), odds(*b, *a)
    estimate = forward.estimate
    assert estimate.value == pytest.approx(-backward.estimate.value)
    assert forward.p == pytest.approx(backward.p)
    assert estimate.value * (a[0] / a[1] - b[0] / b[1]) >= -1e-12
    assert (estimate.low or -99) < estimate.value < (estimate.high or 99)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])
