"""Excel workbooks. `book.xlsx#Name` chooses a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any

from tactful.errors import TactfulError
from tactful.files.columns import prose_rows
from tactful.files.formats import Format
from tactful.files.header import (
    SAMPLE_LINES,
    column_names,
    header_index,
    matches,
    names_without_header,
    no_header_note,
    repeated_names,
    title_note,
)
from tactful.files.rows import MAX_ROW_CHARACTERS, TEXT, Contents, Origin, Row, folded
from tactful.files.source import Source
from tactful.files.workbook.archive import Archive
from tactful.files.workbook.sheets import Line, lines_of, merged_down
from tactful.files.workbook.writer import Header, write_back, write_workbook


@dataclass(frozen=True, slots=True)
class _Layout:
    sheet: Any
    header: list[str]
    line: int  # of the header, or 0 where there is none
    title_lines: int
    margin: int  # empty columns on the left
    messages: int  # how many of the first rows have a cell that reads like one


def _read(source: Source, expect: Sequence[str]) -> Contents:
    stream, names = source.whole(), {folded(name) for name in expect}
    stream.seek(0)
    archive = Archive(stream.read(), source.name)
    sheets = archive.streamed().worksheets
    if not sheets:
        raise archive.damaged("it has no sheet, or is in the Strict Open XML format")
    sizes = {sheet.title: sheet.max_row for sheet in sheets}
    formulas = archive.streamed(formulas=True) if archive.has_formulas else None

    def lines(sheet: Any) -> Iterator[Line]:
        return lines_of(archive, sheet, formulas and formulas[sheet.title])

    filled = [layout for sheet in sheets if (layout := _layout(sheet, lines(sheet), names))]
    layout = _choose(source, sheets, filled, names)
    if layout is None:
        return Contents(iter(()), origin=Origin(write_back=partial(write_back, archive, Header("", 0, {}))))
    title, columns, done = layout.sheet.title, column_names(layout.header), 0
    if len(filled) > 1 and source.sheet is None:
        source.notes.append(f"{source.name}: the sheet {title!r} is read. {_how_to_choose(source, 'SHEET')}")
    if layout.title_lines or not layout.line:
        source.notes.append(
            title_note(source.name, layout.line) if layout.line else no_header_note(source.name)
        )

    def rows() -> Iterator[Row]:
        nonlocal done
        below = (line for line in lines(layout.sheet) if line.number > layout.line)
        for row in _rows(below, columns, layout.margin, merged_down(archive, title)):
            if sum(map(len, row.fields.values())) > MAX_ROW_CHARACTERS:
                raise source.too_long(row.line)
            done = row.line
            yield row

    header = Header(title, layout.line, {name: n for n, name in enumerate(columns, layout.margin + 1)})
    return Contents(
        rows(),
        columns,
        repeated=repeated_names(layout.header),
        fraction_read=lambda: done / max(sizes[title] or archive.rows, done, 1),
        origin=Origin(sheet=title, write_back=partial(write_back, archive, header)),
    )


def _layout(sheet: Any, lines: Iterator[Line], names: set[str]) -> _Layout | None:
    sample = list(islice(lines, SAMPLE_LINES))
    used = [column for line in sample for column in line.cells]
    if not used:
        return None
    rows = [[line.cells.get(column, "") for column in range(min(used), max(used) + 1)] for line in sample]
    index = header_index(rows, names)
    if not index and (made_up := names_without_header(rows, names)):
        return _Layout(sheet, list(made_up), 0, 0, min(used), prose_rows(rows))
    margin = min(chain.from_iterable(line.cells for line in sample[index:]), default=min(used))
    header = [str(cell) for cell in rows[index][margin - min(used) :]]
    return _Layout(sheet, header, sample[index].number, index, margin, prose_rows(rows[index + 1 :]))


def _choose(source: Source, sheets: list[Any], filled: list[_Layout], names: set[str]) -> _Layout | None:
    """The sheet that was named, else the only one with data, else the only one that could hold the rows."""
    if source.sheet is not None:
        chosen = [sheet for sheet in sheets if sheet.title == source.sheet] or [
            sheet for sheet in sheets if folded(sheet.title) == folded(source.sheet)
        ]
        if len(chosen) != 1:
            listed = ", ".join(repr(sheet.title) for sheet in sheets[:30])
            raise TactfulError(f"{source.name} has no sheet named {source.sheet!r}. Name one of: {listed}.")
        return next((layout for layout in filled if layout.sheet is chosen[0]), None)
    visible = [layout for layout in filled if layout.sheet.sheet_state == "visible"] or filled
    fits = [matches(layout.header, names) if layout.line else 0 for layout in visible]
    best = [layout for layout, fit in zip(visible, fits, strict=True) if fit == max(fits)]
    # A known name for a column is no proof, beside a table with more messages in it.
    most = max((layout.messages for layout in best), default=0)
    likely = [
        each for each in visible if each in best or (TEXT in names and each.line and each.messages > most)
    ]
    if len(likely) > 1:
        listed = ", ".join(repr(layout.sheet.title) for layout in likely[:30])
        raise TactfulError(
            f"{source.name} has several sheets that could be the one: {listed}. "
            + _how_to_choose(source, likely[0].sheet.title)
        )
    return likely[0] if likely else None


def _how_to_choose(source: Source, sheet: str) -> str:
    if source.path is None:
        return "To choose one, save it as a file of its own."
    return f'To choose one, put its name after the path, as in "{source.path}#{sheet}".'


def _rows(
    lines: Iterator[Line], columns: tuple[str, ...], margin: int, merges: dict[int, dict[int, int]]
) -> Iterator[Row]:
    merged: dict[int, tuple[str, int]] = {}
    for line in lines:
        # A cell merged downward, such as the label of several examples, belongs to each of its rows.
        for column, last in merges.get(line.number, {}).items():
            merged[column] = line.cells.get(column, ""), last
        cells = line.cells | {column: cell for column, (cell, last) in merged.items() if line.number <= last}
        fields = {name: cells.pop(index, "") for index, name in enumerate(columns, margin)}
        for column, cell in sorted(cells.items()):
            name = f"column_{column - margin + 1}"
            if cell.strip():
                fields[name + "_" * (name in fields)] = cell
        yield Row(line.number, fields, line.error)


FORMAT = Format("xlsx", (".xlsx", ".xlsm"), _read, write_workbook, signature=b"PK\x03\x04")
