"""Compares three or more sides: first all at once, and then each pair."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import numpy as np

from tactful.measure.comparison.compare import Pair, check_alpha, notes_on, sides_of, used_strategies
from tactful.measure.comparison.inference import holm
from tactful.measure.comparison.measures import MEASURES
from tactful.measure.comparison.omnibus import Omnibus, any_mean_differs, any_rate_differs
from tactful.measure.comparison.results import Comparison, Side, rounded
from tactful.measure.comparison.tally import Tally

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Spread:
    """One score or strategy, over all the sides."""

    name: str
    means: tuple[float, ...]  # For a strategy, the share of messages that use it.
    omnibus: Omnibus
    p_corrected: float
    significant: bool


@dataclass(frozen=True, slots=True)
class Several:
    sides: tuple[Side, ...]
    alpha: float
    scores: tuple[Spread, ...]
    strategies: tuple[Spread, ...]  # Those that occur at all, the clearest difference first.
    pairs: dict[tuple[int, int], Comparison]
    notes: tuple[str, ...]

    @property
    def tests(self) -> int:
        return len(self.scores) + len(self.strategies)

    def to_record(self) -> dict[str, Any]:
        return {
            "kind": "comparison of several",
            "format": FORMAT,
            "tests": self.tests,
            "alpha": self.alpha,
            **{
                part: rounded(tuple(map(asdict, getattr(self, part))))
                for part in ("sides", "scores", "strategies")
            },
            "pairs": [pair.to_record() for pair in self.pairs.values()],
            "notes": list(self.notes),
        }


def compare_several(tally: Tally, names: Sequence[str], alpha: float = 0.05) -> Several:
    """The pairs are corrected as one family, and none is a finding unless the test of all sides is."""
    check_alpha(alpha)
    design, used = tally.design(names), used_strategies(tally)
    pairs = [Pair.tested(tally, design, two, used, alpha) for two in combinations(range(len(names)), 2)]
    labels = [measure.name for measure in MEASURES] + [tally.strategies[index] for index in used]
    means, tests = [], []
    for row in range(len(labels)):
        is_score = row < len(MEASURES)
        values = tally.scores(row) if is_score else tally.present(used[row - len(MEASURES)]).astype(float)
        test = any_mean_differs if is_score else any_rate_differs
        means.append(tuple((design.sums(values).sum(axis=1) / design.totals).tolist()))
        tests.append(test(design, values, [pair.outcomes[row] for pair in pairs]))
    overall = holm([test.p for test in tests])
    rows = [Spread(*row, row[3] < alpha) for row in zip(labels, means, tests, overall, strict=True)]
    pairwise = np.reshape(holm([outcome.p for pair in pairs for outcome in pair.outcomes]), (len(pairs), -1))
    sides = sides_of(tally, design, names)
    return Several(
        sides,
        alpha,
        tuple(rows[: len(MEASURES)]),
        tuple(sorted(rows[len(MEASURES) :], key=lambda row: (row.omnibus.p, -sum(row.means)))),
        {
            pair.two: pair.comparison(sides, np.maximum(own, overall).tolist())
            for pair, own in zip(pairs, pairwise, strict=True)
        },
        tuple(notes_on(tally, design, sides)),
    )
