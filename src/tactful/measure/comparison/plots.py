"""The report's plots, as inline SVG. They take their colours from the page's style sheet."""

from tactful.measure.comparison.inference import Estimate
from tactful.measure.comparison.results import ScoreDifference

_WIDTH, _MARGIN = 180, 14


def interval_axis(reach: float) -> str:
    ticks = ((-reach, f"-{reach:g}"), (0, "0"), (reach, f"+{reach:g}"))
    labels = "".join(f'<text x="{_place(value, reach)}" y="11">{text}</text>' for value, text in ticks)
    return f'<svg class="interval" viewBox="0 0 {_WIDTH} 13" aria-hidden="true">{labels}</svg>'


def interval_plot(estimate: Estimate, reach: float, significant: bool, label: str) -> str:
    """A point and its interval, on an axis from -reach to reach. An arrowhead marks an end that runs off."""
    low = -2 * reach if estimate.low is None else estimate.low
    high = 2 * reach if estimate.high is None else estimate.high
    path = f"M{_place(low, reach)} 16H{_place(high, reach)}"
    if low < -reach:
        path += f"M{_MARGIN + 4} 12l-4 4 4 4"
    if high > reach:
        path += f"M{_WIDTH - _MARGIN - 4} 12l4 4-4 4"
    colour = ("a" if estimate.value > 0 else "b") if significant else "unsure"
    return (
        f'<svg class="interval {colour}" viewBox="0 0 {_WIDTH} 32" role="img"><title>{label}</title>'
        f'<path class="axis" d="M{_WIDTH // 2} 0V32"/><path class="range" d="{path}"/>'
        f'<circle cx="{_place(estimate.value, reach)}" cy="16" r="4"/></svg>'
    )


def distribution_plot(row: ScoreDifference) -> str:
    """Both sides' histograms as shares of their messages, with a pointer under each mean."""
    left, width, floor, height = 8, 204, 84, 78
    measure = row.measure

    def across(score: float) -> str:
        return f"{left + width * (score - measure.lowest) / (measure.highest - measure.lowest):.1f}"

    shares = [[count / sum(counts) for count in counts] for counts in row.histograms]
    tallest = max(map(max, shares))
    parts = []
    for colour, bars, mean in zip("ab", shares, row.means, strict=True):
        steps = "".join(f"V{floor - height * bar / tallest:.1f}h{width / len(bars):g}" for bar in bars)
        parts.append(f'<path class="bars {colour}" d="M{left} {floor}{steps}V{floor}"/>')
        parts.append(f'<path class="mean {colour}" d="M{across(mean)} {floor + 2}l4 7h-8z"/>')
    parts.append(f'<path class="axis" d="M{left} {floor}h{width}"/>')
    for tick in range(measure.lowest, measure.highest + 1):
        parts.append(f'<text x="{across(tick)}" y="{floor + 22}">{tick}</text>')
    title = f"{measure.label}: mean {row.means[0]:.2f} in A and {row.means[1]:.2f} in B"
    return f'<svg viewBox="0 0 220 110" role="img"><title>{title}</title>{"".join(parts)}</svg>'


def _place(value: float, reach: float) -> str:
    return f"{_WIDTH / 2 + (_WIDTH / 2 - _MARGIN) * max(-1, min(1, value / reach)):.1f}"
