"""Writes CSV and its relatives: anew, or as the input was typed with columns added on the right."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from tactful.files.formats import Sink, WriteRecord
from tactful.files.numbers import is_number
from tactful.files.rows import ERROR, Amended
from tactful.files.spool import Records, Spool, scratch_file
from tactful.files.values import FORMULA, to_cell, to_utf8

# Whichever delimiter a spreadsheet assumes, it must not split a cell.
_NEEDS_QUOTES = re.compile('[",;\t\r\n]')
_NEEDS_QUOTES_IN_TSV = re.compile('["\t\r\n]')


@dataclass(frozen=True, slots=True)
class Line:
    """A record as it was typed."""

    before: str
    text: str
    end: str
    cells: list[str]
    is_sound: bool  # Otherwise its quotes would swallow a cell that is added, so it is typed again.


@dataclass(slots=True)
class Frame:
    """All of a table that is not its rows."""

    separator: str
    title: str
    ending: list[str]
    header: Line | None = None
    columns: tuple[str, ...] = ()
    line_end: str = "\n"  # for the header that a table without one gains


def _as_text(value: Any, sink: Sink) -> str:
    """A spreadsheet must not run what Tactful writes."""
    cell = to_cell(value)
    return f"'{cell}" if not sink.exact and FORMULA.match(cell) and not is_number(cell) else cell


def _joined(cells: Iterable[str], separator: str) -> str:
    marks = _NEEDS_QUOTES_IN_TSV if separator[0] == "\t" else _NEEDS_QUOTES
    return separator.join(
        '"' + cell.replace('"', '""') + '"' if marks.search(cell) or separator[0] in cell else cell
        for cell in cells
    )


@contextmanager
def write_delimited(sink: Sink, delimiter: str) -> Iterator[WriteRecord]:
    def write(record: Mapping[str, Any]) -> None:
        cells = {name: _as_text(value, sink) for name, value in record.items()}
        if isinstance(record, Amended) and isinstance(record.row.typed, Line):
            # A CSV's own cells come back as they were.
            own = (name for name in record.row.fields if name not in record.changed)
            cells |= {record.renamed.get(name, name): to_cell(record.row.fields[name]) for name in own}
        records.write(cells)

    def write_line(cells: Iterable[str]) -> None:
        sink.stream.write(to_utf8((_joined(cells, delimiter) or '""') + "\n"))

    with scratch_file() as file:
        records = Records(file, sink.columns)
        yield write
        if columns := records.columns:
            write_line(_as_text(name, sink) for name in columns)
        for cells in records:
            write_line(cells.get(name, "") for name in columns)


@contextmanager
def write_back(frame: Frame, sink: Sink) -> Iterator[WriteRecord]:
    """A pipe gets a plain table, with no title, for the next program to read."""
    if sink.path is None:
        with sink.open_anew() as anew:
            yield anew
        return
    added: dict[str, None] = {}
    renamed: dict[str, str] = {}
    width, last = len(frame.header.cells if frame.header else frame.columns), 0

    def write(record: Mapping[str, Any]) -> None:
        nonlocal width, last
        assert isinstance(record, Amended)
        line = _with_cells(record.row.typed, frame, {k: _as_text(v, sink) for k, v in record.changed.items()})
        added.update(dict.fromkeys(record.added))
        renamed.update(record.renamed)
        cells = {name: _as_text(value, sink) for name, value in record.added.items()}
        lines.add((replace(line, before="") if record.row.line == last else line, cells))
        width, last = max(width, len(line.cells)), record.row.line

    with scratch_file() as file:
        lines = Spool(file)
        yield write
        names = sorted(added, key=lambda name: name == ERROR)
        # Excel needs the mark to tell UTF-8. A file that replaces its input gets its own back.
        has_mark = sink.origin.saved.has_mark and sink.origin.saved.encoding == "utf-8" and not sink.in_place
        sink.stream.write(to_utf8("\ufeff" * has_mark + frame.title))
        header = frame.header or Line(
            "", _joined(frame.columns, frame.separator), frame.line_end, [*frame.columns], True
        )
        if frame.header or names:
            more = [f"column_{n + 1}" for n in range(len(header.cells), width) if names] + names
            typed = _extended(_with_cells(header, frame, renamed), frame, [_as_text(n, sink) for n in more])
            sink.stream.write(to_utf8(typed))
        is_open = False
        for line, cells in lines:
            more = [""] * (width - len(line.cells)) * bool(names) + [cells.get(name, "") for name in names]
            sink.stream.write(to_utf8(header.end * is_open + _extended(line, frame, more)))
            is_open = not line.end
        sink.stream.write(to_utf8("".join(frame.ending)))


def _with_cells(line: Line, frame: Frame, changed: Mapping[str, str]) -> Line:
    if not changed:
        return line
    cells = line.cells + [""] * (len(frame.columns) - len(line.cells))
    for index, name in enumerate(frame.columns):
        cells[index] = changed.get(name, cells[index].removeprefix(frame.separator[1:]))
    return replace(line, text=_joined(cells, frame.separator), cells=cells, is_sound=True)


def _extended(line: Line, frame: Frame, more: list[str]) -> str:
    if not more:
        return line.before + line.text + line.end
    text = line.text if line.is_sound else _joined(line.cells, frame.separator)
    return line.before + text + frame.separator + _joined(more, frame.separator) + line.end
