"""The three ways in which a command's results are written: for a person, as plain text, and as records."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tactful.cli.views.display import report, safe, terminal
from tactful.files.formats import formats
from tactful.files.rows import ERROR, Amended, Origin, Row
from tactful.files.tables import Writer, open_output
from tactful.files.values import to_utf8
from tactful.files.writing import is_in_place


@dataclass(frozen=True, slots=True)
class Outcome:
    """With neither something rendered nor an error, the row was a blank line."""

    row: Row
    rendered: Any
    warnings: Sequence[str]
    error: str | None


Write = Callable[[Outcome], None]


def is_to_terminal(path: Path | None) -> bool:
    return path in (None, Path("-")) and sys.stdout is not None and sys.stdout.isatty()


@contextmanager
def show_views() -> Iterator[Write]:
    console, first = terminal(), True

    def show(outcome: Outcome) -> None:
        nonlocal first
        if outcome.rendered is not None:
            if not first:
                console.rule(style="dim")
            console.print(outcome.rendered)
            first = False

    yield show


@contextmanager
def write_plain(
    path: Path | None, origin: Origin, place: Callable[[Row], str], to_terminal: bool, is_message: bool
) -> Iterator[Write]:
    """If the text `is_message`, it takes the old one's place in a chat log, under the same date and name."""
    ending = origin.log_ending if is_message else None
    in_place = is_in_place(path, formats()[str(origin.format) if ending else "text"], origin)
    with open_output(path, origin.saved if in_place else None) as stream:

        def write(outcome: Outcome) -> None:
            row, text = outcome.row, outcome.rendered
            if text is None:
                # A blank line or a bad row keeps its place, as it was.
                text = original if isinstance(original := row.fields.get(origin.text), str) else ""
            for warning in outcome.warnings:
                report(f"{place(row)}warning: {warning}")
            if ending:
                text = row.typed.before + text
            line_end = row.line_end if ending or not origin.has_fields else "\n"
            stream.write(to_utf8(f"{safe(text)}\n" if to_terminal else text + line_end))

        yield write
        if ending and not to_terminal:
            stream.write(to_utf8(ending()))


def record_writer(writer: Writer, neutralise: bool) -> Write:
    def write(outcome: Outcome) -> None:
        if outcome.rendered is None and not outcome.error:
            return
        added = {ERROR: outcome.error} if outcome.error else outcome.rendered
        if neutralise:
            record = Amended(outcome.row, added).items()
            writer.write({safe(name): safe(v) if isinstance(v, str) else v for name, v in record})
        else:
            writer.amend(outcome.row, added)

    return write
