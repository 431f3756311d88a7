"""The three ways in which a command's results are written: for a person, as plain text, and as records."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tactful.cli.views.display import report, safe, terminal
from tactful.files.rows import ERROR, Origin, Row
from tactful.files.tables import Writer, open_output
from tactful.files.values import to_utf8
from tactful.files.writing import check_overwrite


@dataclass(frozen=True, slots=True)
class Outcome:
    """With neither something rendered nor an error, the row was a blank line."""

    row: Row
    rendered: Any
    warnings: Sequence[str]
    error: str | None


Write = Callable[[Outcome], None]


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
    path: Path | None, origin: Origin, place: Callable[[Row], str], to_terminal: bool
) -> Iterator[Write]:
    check_overwrite(path, "text", origin, has_fields=False)
    with open_output(path) as stream:

        def write(outcome: Outcome) -> None:
            row, text = outcome.row, outcome.rendered
            if text is None:
                # A blank line or a bad row keeps its place, as it was.
                text = original if isinstance(original := row.fields.get(origin.text), str) else ""
            for warning in outcome.warnings:
                report(f"{place(row)}warning: {warning}")
            stream.write(to_utf8(f"{safe(text)}\n" if to_terminal else text + row.line_end))

        yield write


def record_writer(writer: Writer, neutralise: bool) -> Write:
    def write(outcome: Outcome) -> None:
        if outcome.rendered is not None or outcome.error:
            record = joined(outcome.row.fields, {ERROR: outcome.error} if outcome.error else outcome.rendered)
            writer.write(_neutralised(record) if neutralise else record, outcome.row)

    return write


def joined(fields: dict[str, Any], added: dict[str, Any]) -> dict[str, Any]:
    """An input field with the name of an added one, such as a person's `politeness` rating, is renamed."""
    kept = {}
    for name, value in fields.items():
        new_name = name
        while new_name in added or (new_name != name and new_name in fields):
            new_name = f"input_{new_name}"
        kept[new_name] = value
    return kept | added


def _neutralised(record: dict[str, Any]) -> dict[str, Any]:
    return {safe(name): safe(value) if isinstance(value, str) else value for name, value in record.items()}
