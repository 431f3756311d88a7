"""Reads the table of `tactful fit ratings`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypeVar

from tactful.cli.inputs.rating_cells import name_in, rating_in
from tactful.cli.stderr import report
from tactful.errors import TactfulError
from tactful.files.rows import folded
from tactful.files.tables import Row, Table
from tactful.measure.ratings import Control, Judgement, Reason

Value = TypeVar("Value")

_NO = ("", "no", "n", "false", "f", "0", "0.0", "-", "na", "n/a", "none", "null", "nan")
_FLAGS = dict.fromkeys(_NO, False) | dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "x", "on"), True)
_CONTROLS: dict[str, Control | None] = {"formal": "formal", "informal": "informal", **dict.fromkeys(_NO)}
_CANNOT_TELL = ("icannottell", "cannottell", "icanttell", "canttell")


def read_judgements(table: Table, item: str, rater: str, rating: str) -> list[Judgement]:
    item, rater = table.column(item, "--item"), table.column(rater, "--rater")
    rating = table.column(rating, "--rating")
    control = table.find_column("control", "gold")
    machine = table.find_column("machine_generated", "machine")
    task = table.find_column("task", "task_id", "hit", "hit_id")
    for note in table.notes:
        report(note)
    judgements = []
    for row in table:
        if row.error:
            raise TactfulError(f"{table.place(row)}: {row.error}. Correct or remove it.")
        judgement = Judgement(
            _name(table, row, item),
            _name(table, row, rater),
            _rating(table, row, rating),
            control=_choice(table, row, control, _CONTROLS, "formal or informal"),
            machine_generated=_choice(table, row, machine, _FLAGS, "yes or no"),
            task=table.text(row, task).strip() if task else None,
            line=row.line,
        )
        judgements.append(judgement)
    if not judgements:
        raise TactfulError(f"{table.name} has no ratings. Give it a row of item, rater and rating for each.")
    return judgements


def look_alike_warnings(judgements: Sequence[Judgement]) -> Iterator[str]:
    """Names that differ only in case or punctuation may be typing slips, or may truly differ: never merge."""
    for kind in ("rater", "item"):
        first: dict[str, str] = {}
        alike = [
            (known, name)
            for name in dict.fromkeys(getattr(judgement, kind) for judgement in judgements)
            if (known := first.setdefault(folded(name), name)) != name
        ]
        if alike:
            a, b = (name[:60] for name in alike[0])
            more = f" (and {len(alike) - 1:,} more such pairs)" if alike[1:] else ""
            yield f"{a!r} and {b!r}{more} count as different {kind}s. If they are one, spell them the same."


def _name(table: Table, row: Row, column: str) -> str:
    if name := name_in(table, row, column):
        return name
    raise TactfulError(f"{table.place(row)}: {column!r} is empty. Fill it in, or remove the row.")


def _rating(table: Table, row: Row, column: str) -> float | Literal[Reason.BLANK, Reason.CANNOT_TELL]:
    words = folded(table.text(row, column))
    if words in _CANNOT_TELL:
        return Reason.CANNOT_TELL
    number = rating_in(table, row, column)
    return Reason.BLANK if number is None else number


def _choice(table: Table, row: Row, column: str | None, choices: Mapping[str, Value], expected: str) -> Value:
    cell = table.text(row, column).strip() if column else ""
    if cell.casefold() not in choices:
        raise TactfulError(
            f"{table.place(row)}: cannot read {cell[:40]!r} in {column!r}. "
            f"Write {expected}, or leave the cell empty."
        )
    return choices[cell.casefold()]
