"""Pieces of terminal output that several commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console, Group
from rich.text import Text

from tactful.cli.stderr import report as report
from tactful.cli.stderr import safe as safe

if TYPE_CHECKING:
    from tactful.measure.notices import Notice
    from tactful.text.edits import Edit
    from tactful.text.spans import Span

TONE_STYLES = {"courteous": "green", "neutral": "cyan", "blunt": "yellow", "rude": "red"}
_METER_CELLS = 25


def safe_text(text: str, style: str = "") -> Text:
    """A user's text for Rich, with no markup read into it."""
    return Text(safe(text), style)


def dimmed(text: Text, skipped: Sequence["Span"], edits: Sequence["Edit"] = ()) -> Text:
    """`text` is the original with `edits` applied. None of them reaches into what was skipped."""
    shift, pending = 0, list(reversed(edits))
    for span in skipped:
        while pending and pending[-1].end <= span.start:
            edit = pending.pop()
            shift += len(edit.replacement) - (edit.end - edit.start)
        text.stylize("dim", span.start + shift, span.end + shift)
    if kinds := ", ".join(dict.fromkeys(span.kind for span in skipped if span.kind != "code")):
        text.append(f"\n\nNot read: {kinds}. To read it too, add --read-all.", "dim italic")
    return text


def excerpt(text: str, width: int = 40) -> str:
    """The start of a text, safe and on one line."""
    line = " ".join(safe(text).split())
    return line if len(line) <= width else f"{line[: width - 1]}…"


def terminal() -> Console:
    # A terminal that is not UTF-8 shows a question mark for what it lacks.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    return Console(markup=False, emoji=False, highlight=False)


def meter(value: float, low: float = -3, high: float = 3) -> Text:
    """A dot on a line, and the figure. A scale around zero has a tick there, and its figure has a sign."""

    def cell(number: float) -> int:
        return round((min(high, max(low, number)) - low) / (high - low) * (_METER_CELLS - 1))

    signed = low < 0 < high
    dot, origin = cell(value), cell(0 if signed else low)
    line = Text()
    for index in range(_METER_CELLS):
        if min(dot, origin) <= index <= max(dot, origin):
            line.append("●" if index == dot else "╋" if signed and index == origin else "━", "blue")
        else:
            line.append("─", "dim")
    return line.append(f" {round(value, 2) + 0.0:{'+' if signed else ' '}.2f}", "bold")


def warnings_view(warnings: Iterable["Notice"]) -> Group:
    return Group(*(Text.assemble(("Warning: ", "bold yellow"), safe(each.message)) for each in warnings))


@contextmanager
def progress(fraction_done: Callable[[], float | None], shown: bool = True) -> Iterator[Callable[[], None]]:
    """A bar on standard error, if that is a terminal. Call what this yields after each row."""
    if not (shown and sys.stderr is not None and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = ("{task.fields[rows]:,} rows", BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task, rows = bar.add_task("", total=None, rows=0), 0

        def advance() -> None:
            nonlocal rows
            rows += 1
            done = fraction_done()
            bar.update(task, total=None if done is None else 1, completed=done, rows=rows)

        yield advance
