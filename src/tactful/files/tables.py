"""Reads and writes rows in any format, streaming."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from tactful._guards import tell
from tactful.errors import TactfulError
from tactful.files.columns import TEXT_NAMES, has_words, holds_figures, rival_of
from tactful.files.formats import Format, format_named, formats
from tactful.files.numbers import parse_number
from tactful.files.parts import parts_format
from tactful.files.recognition import claimed_format, recognise_format
from tactful.files.rows import META, TEXT, Contents, Origin, Row, folded
from tactful.files.source import Source, Upload, open_source
from tactful.files.streams import open_output
from tactful.files.values import Shown, to_cell
from tactful.files.writing import Writer, output_format, table_bytes, write_table

__all__ = [
    "TEXT_NAMES",
    "Reading",
    "Row",
    "Table",
    "Upload",
    "Writer",
    "open_output",
    "output_format",
    "read_table",
    "table_bytes",
    "write_table",
]

_LOOK_AHEAD = 100


@dataclass(frozen=True, slots=True)
class Reading:
    """What was read, for a report to name."""

    file: str
    format: str
    sheet: str | None
    column: str | None
    encoding: str | None

    def __str__(self) -> str:
        details = [
            f"{what} {name!r}" for what, name in (("sheet", self.sheet), ("column", self.column)) if name
        ]
        unusual = [f"encoding {self.encoding}"] if self.encoding not in (None, "utf-8") else []
        return ", ".join([self.file, *details, *unusual])

    def to_record(self) -> dict[str, str | None]:
        return asdict(self)


class Table:
    """The rows of one input, to be gone through once."""

    def __init__(self, source: Source, format: Format, expect: Sequence[str] = ()) -> None:
        self.name, self.format, self._source = source.name, format, source
        self._contents: Contents = format.read(source, expect)
        self.fraction_read = self._contents.fraction_read or source.fraction_read
        self.origin: Origin = replace(
            self._contents.origin,
            path=source.path,
            identity=source.identity,
            format=format.name,
            has_fields=format.has_fields,
            saved=source.saved,
        )
        self.header = self._contents.columns or ()
        self._columns = dict.fromkeys(self.header)
        self._ahead: deque[Row] = deque()
        self._notes_given = 0

    @property
    def notes(self) -> tuple[str, ...]:
        """What was guessed so far. A note that nobody asks for is told when the table is closed."""
        self._notes_given = len(self._source.notes)
        return tuple(self._source.notes)

    @property
    def reading(self) -> Reading:
        """Ask after `text_column`. The encoding is certain only after the last row."""
        column = self.origin.text if self.format.has_fields else None
        return Reading(self.name, self.format.name, self.origin.sheet, column, self.origin.saved.encoding)

    def __iter__(self) -> Iterator[Row]:
        # Looking for a column may read ahead at any time.
        while row := self._ahead.popleft() if self._ahead else next(self._contents.rows, None):
            yield row

    @property
    def columns(self) -> tuple[str, ...]:
        """The header, or where there is none the fields of the first rows."""
        while self._look_ahead():
            pass
        return tuple(self._columns)

    def place(self, row: Row) -> str:
        return f"{Path(self.name, row.part) if row.part else self.name}, line {row.line}"

    def find_column(self, *names: str) -> str | None:
        """The real name of the first of these columns that exists, whatever its case and spacing."""
        for name in (*names, *(META + name for name in names if self.origin.corpus)):
            while name not in self._columns and self._look_ahead():
                pass
            alike = [column for column in self._columns if folded(column) == folded(name)]
            # Of two columns with the very same name, the second has been given a number.
            if (name not in alike and len(alike) > 1) or (
                len(alike) == 1 and folded(name) in self._contents.repeated
            ):
                raise TactfulError(
                    f"{self.name} has more than one column named {name!r}. Rename all but one of them."
                )
            if alike:
                return name if name in alike else alike[0]
        return None

    def column(self, name: str, option: str | None = None) -> str:
        """Like `find_column`, but the column must exist. `option` is the flag that names another."""
        found = self.find_column(name)
        if found is None and (self.columns or self._ahead):
            remedy = f"Name the right one with {option}." if option else "Add it, or rename a column."
            raise self._no_column(f"has no column named {name!r}", remedy)
        return name if found is None else found

    def text_column(
        self, name: str | None = None, option: str = "--column", besides: Collection[str | None] = ()
    ) -> str:
        """The column of messages: the one named, else `text`, else the only one that it could be.

        `besides` are columns that have another use.
        """
        if name is not None or self.find_column(TEXT) or not self.columns:
            column = self.column(TEXT if name is None else name, option)
        else:
            column = self._obvious_column(option, besides)
        if holds_figures(self._sample(column)[column]):
            where = f"the column {column!r} holds" if self.format.has_fields else "it holds"
            others = f" Name the column of messages with {option}." if len(self.header) > 1 else ""
            raise TactfulError(
                f"{self.name}: {where} numbers or dates, not messages.{others or ' Check the path.'}"
            )
        self.origin = replace(self.origin, text=column)
        return column

    def _obvious_column(self, option: str, besides: Collection[str | None]) -> str:
        likely = [found for each in TEXT_NAMES if (found := self.find_column(each))]
        if len(self.columns) == 1 and re.fullmatch(r"\w+(?:[ -]\w+){0,2}", self.columns[0]):
            likely = list(self.columns)
        if len(likely) != 1:
            remedy = f"Name it with {option}. If there is no header, add one, or use --input-format lines."
            raise self._no_column("has no obvious column of messages", remedy)
        free = [column for column in self.columns if column not in besides and column != likely[0]]
        if rival := rival_of(likely[0], self._sample(likely[0], *free)):
            raise TactfulError(
                f"{self.name} has two columns that could be the messages: {rival!r} and {likely[0]!r}. "
                f"Name one with {option}."
            )
        return likely[0]

    def _sample(self, *columns: str) -> dict[str, list[str]]:
        """The first cells of these columns. A slow pipe is not waited for once it has given a message."""

        def cell(row: Row, column: str) -> str:
            return to_cell(row.fields.get(column))[:1000]

        def has_enough() -> bool:
            return self._source.is_pipe and any(has_words(cell(row, columns[0])) for row in self._ahead)

        while not has_enough() and self._read_ahead():
            pass
        return {column: [cell(row, column) for row in self._ahead if not row.error] for column in columns}

    def text(self, row: Row, column: str) -> str:
        value = row.fields.get(column)
        if isinstance(value, dict | list):
            raise TactfulError(f"{self.place(row)}: {column!r} must be text, not a list or an object.")
        return to_cell(value)

    def number(self, row: Row, column: str) -> float | None:
        value = row.fields.get(column if column in row.fields else self.find_column(column) or column)
        if isinstance(value, Shown) and value.is_number:
            return float(value.stored)
        cell = to_cell(value)
        try:
            return parse_number(cell, self._contents.decimal_comma) if cell.strip() else None
        except ValueError as error:
            raise TactfulError(f"{self.place(row)}: {cell[:40]!r} in {column!r} {error}.") from error

    def _look_ahead(self) -> bool:
        return self._contents.columns is None and self._read_ahead()

    def _read_ahead(self) -> bool:
        if len(self._ahead) >= _LOOK_AHEAD:
            return False
        row = next(self._contents.rows, None)
        if row is not None:
            self._ahead.append(row)
            self._columns.update(dict.fromkeys(() if row.error or self.header else row.fields))
        return row is not None

    def _no_column(self, problem: str, remedy: str) -> TactfulError:
        if not self.columns and (row := self._ahead[0]).error:
            return TactfulError(f"{self.place(row)}: {row.error}. Correct it, or check --input-format.")
        listed = ", ".join(repr(column[:60]) for column in self.columns[:30]) or "none"
        return TactfulError(f"{self.name} {problem}. Its columns are: {listed}. {remedy}")


@contextmanager
def read_table(
    path: Path | str | Upload | None,
    expect: Sequence[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    otherwise: str = "lines",
    output: Path | None = None,
    date_order: str | None = None,
) -> Iterator[Table]:
    """Open a file, a folder, an `Upload` of bytes, or standard input for None.

    `expect` holds likely column names, to help find the header. Without a `format`, the suffix or the
    first line tells it, and `otherwise` is the format of an input where neither does. A folder is read
    without an earlier `output` that lies in it.
    """
    chosen = format_named(format, "--input-format") if format else None
    expect = [*expect, *TEXT_NAMES] if TEXT in expect else expect
    with open_source(Path(path) if isinstance(path, str) else path, encoding) as source:
        source.date_order = date_order
        if source.folder and not (chosen and chosen.is_folder):
            chosen = (chosen is None and claimed_format(source)) or parts_format(source, chosen, output)
        table = Table(source, chosen or recognise_format(source, expect) or formats()[otherwise], expect)
        yield table
        for note in source.notes[table._notes_given :]:
            tell(note)
