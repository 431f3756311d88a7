"""What `augment` says when it is done."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Console

from tactful.cli.views.display import report, terminal
from tactful.cli.views.restyle import shifts_view
from tactful.restyling.augmentation import NAME, ORIGINAL, Variant, style_shifts
from tactful.restyling.engine import DOUBTFUL

_MOST_WARNINGS = 5


def report_augmentation(
    made: Sequence[Sequence[Variant]], kept: Sequence[Sequence[Variant]], to_stdout: bool
) -> None:
    warned = Counter(
        message
        for row in made
        for message in dict.fromkeys(w.message for v in row for w in v.warnings if w.code != DOUBTFUL)
    )
    for message, rows in warned.most_common(_MOST_WARNINGS):
        report(f"warning for {rows:,} {'row' if rows == 1 else 'rows'}: {message}")
    if len(warned) > _MOST_WARNINGS:
        report(f"There were {len(warned) - _MOST_WARNINGS:,} other warnings.")
    console = summary_console(to_stdout)
    console.print(shifts_view(style_shifts(made, kept)))
    tried, written = (
        sum(v.style not in (ORIGINAL, NAME) for row in rows for v in row) for rows in (made, kept)
    )
    if tried > written:
        reasons = "repeats, doubtful English, or nearer another label"
        console.print(f"Dropped {tried - written:,} of {tried:,} variants: {reasons}.", soft_wrap=True)


def summary_console(to_stdout: bool) -> Console:
    return terminal() if to_stdout else Console(stderr=True, highlight=False)
