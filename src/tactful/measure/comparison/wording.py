"""How the terminal table and the HTML report put a comparison into words."""

from tactful.measure.comparison.inference import Estimate
from tactful.measure.comparison.results import Comparison, ScoreDifference, Side


def signed(value: float, digits: int = 2) -> str:
    text = f"{value:+.{digits}f}"
    return text if float(text) else text[1:]


def interval(estimate: Estimate, digits: int = 2) -> str:
    low = "-inf" if estimate.low is None else signed(estimate.low, digits)
    high = "+inf" if estimate.high is None else signed(estimate.high, digits)
    return f"{low} to {high}"


def relative(row: ScoreDifference) -> str:
    return "n/a" if row.relative_difference is None else signed(100 * row.relative_difference, 1) + "%"


def effect(row: ScoreDifference) -> str:
    return signed(row.effect_size.value) if row.effect_size else "n/a"


def rate(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def confidence(comparison: Comparison) -> str:
    return f"{100 * (1 - comparison.alpha):g}%"


def size(side: Side) -> str:
    return f"{side.messages:,} messages" + (f" in {side.groups:,} groups" if side.groups else "")


def direction(row: ScoreDifference) -> str:
    if not row.significant:
        return f"{row.measure.label} has the largest gap, which may be chance"
    return f"{row.measure.label} is higher in {'A' if row.difference.value > 0 else 'B'}"


def verdict(comparison: Comparison) -> str:
    level = f"at the {100 * comparison.alpha:g}% level, corrected for {comparison.tests} tests"
    if not comparison.findings:
        return f"No score or strategy differs {level}."
    scores = sum(row.significant for row in comparison.scores)
    return (
        f"{scores} of {len(comparison.scores)} scores and {comparison.findings - scores} of "
        f"{len(comparison.strategies)} strategies differ {level}."
    )
