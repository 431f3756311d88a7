"""A summary of scores as a person reads it."""

from tactful.cli.views.display import excerpt, safe
from tactful.measure.summary.tally import SCALES, Summary, Tally


def summary_text(summary: Summary) -> str:
    def row(names: list[str], tally: Tally) -> list[str]:
        means = [
            "" if (mean := tally.mean(each)) is None else f"{round(mean, 2) + 0.0:+.2f}" for each in SCALES
        ]
        return [*names, f"{tally.messages:,}", f"{tally.left_out:,}", *means]

    named = len(summary.fields)
    rows = [
        [*map(excerpt, summary.fields), "messages", "left out", *SCALES],
        *(row([excerpt(name) or "(empty)" for name in key], tally) for key, tally in summary.ordered()),
        row(["All", *[""] * (named - 1)], summary.total),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            (cell.ljust if n < named else cell.rjust)(widths[n]) for n, cell in enumerate(cells)
        ).rstrip()
        for cells in rows
    )
    return "\n".join([f"{safe(summary.source)}. {summary.size}", "", *lines, ""])
