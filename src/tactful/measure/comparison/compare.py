"""Tests every score and strategy for a difference between two sides of a tally."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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
    pair, sides = (
        Pair.tested(tally, design, (0, 1), used_strategies(tally), alpha),
        sides_of(tally, design, names),
    )
    return pair.comparison(
        sides, holm([each.p for each in pair.outcomes]), tuple(notes_on(tally, design, sides))
    )


def check_alpha(alpha: float) -> None:
    if not 1e-6 <= alpha <= 0.5:
        raise TactfulError(
            f"An alpha of {alpha} is out of range. Give one from 0.000001 to 0.5, such as 0.05."
        )


def used_strategies(tally: Tally) -> list[int]:
    return [index for index in range(len(tally.strategies)) if tally.present(index).any()]


@dataclass(frozen=True)
class Pair:
    """Two sides, tested but not yet corrected for the number of tests."""

    tally: Tally
    two: tuple[int, int]
    sides: NDArray[np.integer]  # Of every message in the tally.
    used: Sequence[int]
    alpha: float
    outcomes: Sequence[Outcome]  # Of each score, and then of each used strategy.

    @classmethod
    def tested(
        cls, tally: Tally, design: Design, two: tuple[int, int], used: Sequence[int], alpha: float
    ) -> "Pair":
        rows, own = design.between(*two)
        outcomes = [mean_difference(own, tally.scores(index)[rows], alpha) for index in range(len(MEASURES))]
        outcomes += [log_odds_ratio(own, tally.present(index)[rows].astype(float), alpha) for index in used]
        return cls(tally, two, design.sides, used, alpha, outcomes)

    def comparison(
        self, sides: Sequence[Side], corrected: Sequence[float], notes: tuple[str, ...] = ()
    ) -> Comparison:
        tested = list(zip(self.outcomes, corrected, strict=True))
        scores = [self._score_row(index, *tested[index]) for index in range(len(MEASURES))]
        strategies = [self._strategy_row(index, *tested[n]) for n, index in enumerate(self.used, len(scores))]
        strategies.sort(key=lambda row: (row.p, -sum(row.counts)))
        return Comparison(
            tuple(sides[n] for n in self.two), self.alpha, tuple(scores), tuple(strategies), notes
        )

    def _score_row(self, index: int, outcome: Outcome, corrected: float) -> ScoreDifference:
        measure, values = MEASURES[index], self.tally.scores(index)
        halves = [values[self.sides == side] for side in self.two]
        means = tuple(float(half.mean()) for half in halves)
        deviations = tuple(float(half.std(ddof=1)) if np.ptp(half) else 0.0 for half in halves)
        pooled = float(np.sqrt(np.average(np.square(deviations), weights=[len(half) - 1 for half in halves])))
        unbiased = 1 - 3 / (4 * sum(map(len, halves)) - 9)
        scale, freedom = (measure.lowest, measure.highest), outcome.degrees_of_freedom
        return ScoreDifference(
            measure,
            means,
            deviations,
            difference=outcome.estimate,
            relative_difference=outcome.estimate.value / means[1] if measure.lowest > 0 else None,
            effect_size=outcome.estimate.scaled(unbiased / pooled) if pooled else None,
            degrees_of_freedom=freedom if np.isfinite(freedom) else None,
            p=outcome.p,
            p_corrected=corrected,
            significant=corrected < self.alpha,
            histograms=tuple(
                tuple(np.histogram(half.clip(*scale), BINS, scale)[0].tolist()) for half in halves
            ),
            examples=tuple(
                self.tally.extremes(side, measure.name, means[n] >= means[1 - n])
                for n, side in enumerate(self.two)
            ),
        )

    def _strategy_row(self, index: int, outcome: Outcome, corrected: float) -> StrategyDifference:
        name, present = self.tally.strategies[index], self.tally.present(index)
        halves = [present[self.sides == side] for side in self.two]
        return StrategyDifference(
            name,
            counts=tuple(int(half.sum()) for half in halves),
            rates=tuple(float(half.mean()) for half in halves),
            log_odds=outcome.estimate,
            p=outcome.p,
            p_corrected=corrected,
            significant=corrected < self.alpha,
            examples=tuple(self.tally.use_of(side, name) for side in self.two),
        )


def sides_of(tally: Tally, design: Design, names: Sequence[str]) -> tuple[Side, ...]:
    return tuple(
        Side(
            name,
            int(sizes.sum()),
            int(np.count_nonzero(sizes)) if tally.grouped_by else None,
            dict(tally.left_out[side]),
            tally.origins.get(side),
        )
        for side, (name, sizes) in enumerate(zip(names, design.sizes, strict=True))
    )


def notes_on(tally: Tally, design: Design, sides: Sequence[Side]) -> Iterator[str]:
    if tally.grouped_by:
        yield f"Messages with the same {tally.grouped_by} are grouped, and not counted as independent."
    elif tally.groupings:
        yield (
            f"Messages are counted as independent, since {' or '.join(tally.groupings)} does not give each "
            "side several groups. A finding holds for these messages, and may not for other conversations."
        )
    else:
        yield "Messages are counted as independent. If they come in conversations, group them."
    if design.shared_groups:
        where = "both sides" if len(sides) == 2 else "several sides"
        yield f"Groups with messages on {where}, each counted as one: {design.shared_groups:,}."
    for side, shares in zip(sides, design.shares, strict=True):
        if (units := side.groups or side.messages) < _FEW:
            unit = "groups" if side.groups else "messages"
            yield f"{side.name} has only {units} {unit}: small differences cannot show, and p is rough."
        elif shares.max() > 0.25:
            yield f"One group holds {shares.max():.0%} of {side.name}, which widens the intervals."
        for reason, count in side.left_out.items():
            yield f"Left out of {side.name} ({reason}): {count:,}."
