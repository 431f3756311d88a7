"""Tests every score and strategy for a difference between the two sides of a tally."""

from collections.abc import Iterator, Sequence

import numpy as np

from tactful.errors import TactfulError
from tactful.measure.comparison.inference import Design, Outcome, holm, log_odds_ratio, mean_difference
from tactful.measure.comparison.measures import MEASURES
from tactful.measure.comparison.results import Comparison, ScoreDifference, Side, StrategyDifference
from tactful.measure.comparison.tally import Tally

BINS = 24
_FEW = 20


def compare(tally: Tally, names: Sequence[str] = ("A", "B"), alpha: float = 0.05) -> Comparison:
    """`alpha` bounds the chance of any false finding in the whole comparison."""
    check_alpha(alpha)
    design = tally.design(names)
    used = [index for index in range(len(tally.strategies)) if tally.present(index).any()]
    of_scores = [mean_difference(design, tally.scores(index), alpha) for index in range(len(MEASURES))]
    of_strategies = [log_odds_ratio(design, tally.present(index).astype(float), alpha) for index in used]
    corrected = holm([outcome.p for outcome in of_scores + of_strategies])
    scores = tuple(
        _score_row(tally, design, index, outcome, corrected[index], alpha)
        for index, outcome in enumerate(of_scores)
    )
    strategies = [
        _strategy_row(tally, design, index, outcome, p, alpha)
        for index, outcome, p in zip(used, of_strategies, corrected[len(scores) :], strict=True)
    ]
    strategies.sort(key=lambda row: (row.p, -sum(row.counts)))
    sides = tuple(
        Side(name, int(sizes.sum()), int(np.count_nonzero(sizes)) if tally.grouped else None, dict(left_out))
        for name, sizes, left_out in zip(names, design.sizes, tally.left_out, strict=True)
    )
    return Comparison(sides, alpha, scores, tuple(strategies), tuple(_notes(tally, design, sides)))


def check_alpha(alpha: float) -> None:
    if not 1e-6 <= alpha <= 0.5:
        raise TactfulError(
            f"An alpha of {alpha} is out of range. Give one from 0.000001 to 0.5, such as 0.05."
        )


def _score_row(
    tally: Tally, design: Design, index: int, outcome: Outcome, corrected: float, alpha: float
) -> ScoreDifference:
    measure, values = MEASURES[index], tally.scores(index)
    halves = [values[design.sides == side] for side in (0, 1)]
    means = tuple(float(half.mean()) for half in halves)
    deviations = tuple(float(half.std(ddof=1)) if np.ptp(half) else 0.0 for half in halves)
    pooled = float(np.sqrt(np.average(np.square(deviations), weights=design.totals - 1)))
    unbiased = 1 - 3 / (4 * len(values) - 9)
    scale = (measure.lowest, measure.highest)
    return ScoreDifference(
        measure,
        means,
        deviations,
        difference=outcome.estimate,
        relative_difference=outcome.estimate.value / means[1] if measure.lowest > 0 else None,
        effect_size=outcome.estimate.scaled(unbiased / pooled) if pooled else None,
        degrees_of_freedom=outcome.degrees_of_freedom if np.isfinite(outcome.degrees_of_freedom) else None,
        p=outcome.p,
        p_corrected=corrected,
        significant=corrected < alpha,
        histograms=tuple(tuple(np.histogram(half.clip(*scale), BINS, scale)[0].tolist()) for half in halves),
        examples=tuple(tally.extremes(side, measure.name, means[side] >= means[1 - side]) for side in (0, 1)),
    )


def _strategy_row(
    tally: Tally, design: Design, index: int, outcome: Outcome, corrected: float, alpha: float
) -> StrategyDifference:
    name = tally.strategies[index]
    counts = np.bincount(design.sides[tally.present(index) > 0], minlength=2)
    return StrategyDifference(
        name,
        counts=tuple(counts.tolist()),
        rates=tuple((counts / design.totals).tolist()),
        log_odds=outcome.estimate,
        p=outcome.p,
        p_corrected=corrected,
        significant=corrected < alpha,
        examples=tuple(tally.use_of(side, name) for side in (0, 1)),
    )


def _notes(tally: Tally, design: Design, sides: Sequence[Side]) -> Iterator[str]:
    if not tally.grouped:
        yield "Messages are counted as independent. If they come in conversations, group them."
    if shared := np.count_nonzero(design.sizes.min(axis=0)):
        yield f"Groups with messages on both sides, each counted as one: {shared:,}."
    for side, shares, foreign in zip(sides, design.shares, tally.not_english, strict=True):
        if (units := side.groups or side.messages) < _FEW:
            unit = "groups" if side.groups else "messages"
            yield f"{side.name} has only {units} {unit}: small differences cannot show, and p is rough."
        elif shares.max() > 0.25:
            yield f"One group holds {shares.max():.0%} of {side.name}, which widens the intervals."
        for reason, count in side.left_out.items():
            yield f"Left out of {side.name} ({reason}): {count:,}."
        if foreign:
            yield f"Messages of {side.name} that do not look like English, scored all the same: {foreign:,}."
