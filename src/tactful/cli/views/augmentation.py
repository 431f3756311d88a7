"""What `augment` says when it is done."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Console

from tactful.cli.views.display import report, terminal
from tactful.cli.views.restyle import shifts_view
from tactful.restyling.augmentation import ORIGINAL, Variant, style_shifts

_MOST_WARNINGS = 5


def report_augmentation(
    made: Sequence[Sequence[Variant]], kept: Sequence[Sequence[Variant]], to_stdout: bool
) -> None:
    warned = Counter(
        message for row in made for message in dict.fromkeys(w.message for v in row for w in v.warnings)
    )
    for message, rows in warned.most_common(_MOST_WARNINGS):
        report(f"warning for {rows:,} {'row' if rows == 1 else 'rows'}: {message}")
    if len(warned) > _MOST_WARNINGS:
        report(f"There were {len(warned) - _MOST_WARNINGS:,} other warnings.")
    console = terminal() if to_stdout else Console(stderr=True, highlight=False)
    console.print(shifts_view(style_shifts(made, kept)))
    tried, written = (sum(v.style != ORIGINAL for row in rows for v in row) for rows in (made, kept))
    if tried > written:
        console.print(f"Dropped {tried - written:,} of {tried:,} variants: repeats, or another label's text.")
