"""How a restyled message, and a restyled data set, look in a terminal."""

from collections.abc import Mapping

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tactful.cli.views.display import meter, warnings_view
from tactful.cli.views.rewrite import STATUS, edits_view
from tactful.restyling import Restyle

_SCALES = ("Fluency", "Politeness", "Diversity")
_SETS = {"original": "D1 ", "minimal": "D2 ", "enriched": "D3 ", "combined": "D4 "}


def restyle_view(result: Restyle) -> RenderableType:
    scores = Table("", "Before", "After", "Target", box=None, pad_edge=False, header_style="dim")
    for name, before, after, target in zip(_SCALES, result.before, result.after, result.target, strict=True):
        scores.add_row(name, f"{before:.2f}", meter(after, 1, 5), f"{target:.2f}")
    shown = edits_view(result.text, result.edits)
    return Group(*shown, scores, Text(STATUS[result.status]), warnings_view(result.warnings))


def shifts_view(shifts: Mapping[str, tuple[int, tuple[float, ...]]]) -> RenderableType:
    table = Table("Style", box=None, pad_edge=False)
    for heading in ("Rows", *_SCALES):
        table.add_column(heading, justify="right")
    for style, (rows, changes) in shifts.items():
        table.add_row(_SETS.get(style, "") + style, f"{rows:,}", *(f"{change:+.1%}" for change in changes))
    return Group(Text("Mean scores, against the originals"), table)
