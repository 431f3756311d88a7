"""Reads CSV and its relatives."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tactful.errors import TactfulError
from tactful.files.delimited_writer import Frame, Line, write_back
from tactful.files.header import (
    SAMPLE_LINES,
    column_names,
    find_layout,
    is_blank,
    no_header_note,
    repeated_names,
    title_note,
)
from tactful.files.rows import MAX_ROW_CHARACTERS, Contents, Origin, Row
from tactful.files.source import Source


def read_delimited(source: Source, expect: Sequence[str], usual_delimiter: str) -> Contents:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    lines = source.lines()
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        size += len(line)
        if len(sample) == SAMPLE_LINES or size > MAX_ROW_CHARACTERS:
            break
    layout = find_layout(sample, usual_delimiter, expect)
    records = _Records(source, sample[layout.lines_above :], lines, layout.lines_above, layout.delimiter)
    frame = Frame(layout.delimiter, "".join(sample[: layout.lines_above]), records.passed)
    origin = Origin(write_back=partial(write_back, frame))
    header = list(layout.names) if layout.names else next(records, None)
    if header is None:
        return Contents(iter(()), origin=origin)
    if records.error:
        raise TactfulError(f"{source.name}, line {records.line}: in the header, {records.error}.")
    if layout.names:
        source.notes.append(no_header_note(source.name))
        frame.line_end = "\r\n" if sample[0].endswith("\r\n") else "\n"
    else:
        frame.header = records.as_typed(header)
    if layout.title_lines:
        source.notes.append(title_note(source.name, records.line))
    records.width, frame.columns = len(header), column_names(header)
    records.spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
    frame.separator += " " * records.spaced
    return Contents(
        (_row(cells, frame.columns, records) for cells in records),
        frame.columns,
        repeated=repeated_names(header),
        decimal_comma=layout.delimiter == ";",
        origin=origin,
    )


class _Records:
    """The cells of each record that holds something. A quote left open spoils only its own line."""

    def __init__(
        self, source: Source, first: Iterable[str], rest: Iterator[str], above: int, delimiter: str
    ) -> None:
        self.delimiter = delimiter
        self.spaced = False  # whether a space follows every delimiter
        self.line = above + 1
        self.error: str | None = None
        self.taken: list[str] = []
        self.passed: list[str] = []  # the empty rows since the last record
        self.width = 0  # of the header
        self._source, self._waiting, self._rest = source, deque(first), rest
        self._read_again = 0
        self._is_sound, self._has_doubted = True, False

    def __iter__(self) -> "_Records":
        return self

    def __next__(self) -> list[str]:
        while True:
            self.line += len(self.taken)
            self.taken, self.error, self._is_sound = [], None, True
            spaced = self.spaced or (bool(self._waiting or self._fetch()) and self._space_before_quote())
            reader = csv.reader(self._feed(), delimiter=self.delimiter, strict=True, skipinitialspace=spaced)
            try:
                cells = next(reader)
            except csv.Error:
                cells = self._first_line_alone()
            if self._swallows_rows():
                cells = self._first_line_alone()
            if not is_blank(cells):
                return cells
            self.passed += self.taken

    def as_typed(self, cells: list[str], is_sound: bool = True) -> Line:
        before, typed = "".join(self.passed), "".join(self.taken)
        self.passed.clear()
        text = typed.removesuffix("\n").removesuffix("\r")
        return Line(before, text, typed[len(text) :], cells, is_sound and self._is_sound)

    def _swallows_rows(self) -> bool:
        """Whether two stray quotes have joined lines that each look like a row of their own."""
        if len(self.taken) < 2 or self.width < 2:
            return False
        lines = [line.split(self.delimiter) for line in self.taken]
        if any(len(cells) != self.width or not cells[0].strip() for cells in lines):
            return False
        if self.delimiter == "\t":
            return True
        # CSV has a standard, and a message may well have a comma in each line.
        if not self._has_doubted and all(re.fullmatch(r"\S*\d", cells[0]) for cells in lines):
            self._has_doubted = True
            self._source.notes.append(
                f"{self._source.name}, line {self.line}: a quote joins {len(lines)} lines into one row, "
                'though each looks like a row. Inside a quoted cell, write a quote as "".'
            )
        return False

    def _fetch(self) -> bool:
        line = next(self._rest, None)
        if line is not None:
            self._waiting.append(line)
        return line is not None

    def _space_before_quote(self) -> bool:
        """Whether a quoted cell follows a delimiter and a space, as when typed by hand."""
        before, quote, _ = self._waiting[0].partition('"')
        return bool(quote) and self.delimiter != "\t" and before.endswith(f"{self.delimiter} ")

    def _feed(self) -> Iterator[str]:
        size = 0
        while size <= MAX_ROW_CHARACTERS and (self._waiting or self._fetch()):
            self.taken.append(self._waiting.popleft())
            size += len(self.taken[-1])
            yield self.taken[-1]

    def _first_line_alone(self) -> list[str]:
        line, *others = self.taken
        self._waiting.extendleft(reversed(others))
        self.taken, self._is_sound = [line], False
        self._read_again += len(others)
        # Reading the same lines again and again would take quadratic time.
        if self._read_again > 3 * (self.line + len(self._waiting)) + 1000:
            raise TactfulError(
                f"{self._source.name}, line {self.line}: too many quotes are left open. "
                "Export the file again, or read it with --input-format lines."
            )
        cells = line.rstrip("\r\n").split(self.delimiter)
        # Many programs write tab-separated files with no quoting at all.
        if self.delimiter != "\t" and any(cell.count('"') % 2 for cell in cells):
            self.error = 'a quote is not closed. Close it, and write a quote inside a cell as ""'
        return cells


def _row(cells: list[str], columns: tuple[str, ...], records: _Records) -> Row:
    header_width = records.width
    if was_split := header_width == 1 and len(cells) > 1:
        # With one column, a delimiter can only be part of the text.
        typed = "".join(records.taken).rstrip("\r\n")
        cells = [records.delimiter.join(cells) if typed.startswith('"') else typed]
    fields = dict.fromkeys(columns, "") | dict(zip(columns, cells, strict=False))
    error = records.error
    for index in range(len(columns), len(cells)):
        if cells[index].strip():
            name = f"column_{index + 1}"
            fields[name + "_" * (name in fields)] = cells[index]
            if index >= header_width and not error:
                error = (
                    f"the row has {len(cells)} cells and the header has {header_width}. "
                    f"Put quotes around a cell that holds {records.delimiter!r}"
                )
    return Row(records.line, fields, error, typed=records.as_typed(cells, not was_split))
