"""Reads the rows of one sheet."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, repeat
from typing import Any

from tactful.files.workbook.archive import Archive
from tactful.files.workbook.shown import shown

MAX_ROWS = 1_048_576
_BATCH = 50


@dataclass(slots=True)
class Line:
    number: int
    cells: dict[int, str] = field(default_factory=dict)  # by column, from 0
    error: str | None = None


def lines_of(archive: Archive, sheet: Any, formulas: Any = None) -> Iterator[Line]:
    """The rows that hold something. `formulas` is the same sheet, with formulas in place of their results."""
    pairs = zip(
        range(1, MAX_ROWS + 1), rows_of(sheet), rows_of(formulas) if formulas else repeat(()), strict=False
    )
    while True:
        # openpyxl's warnings are caught around each batch, and not around the caller's work.
        with archive.reading():
            lines = [_line(*each) for each in islice(pairs, _BATCH)]
        if not lines:
            return
        yield from (line for line in lines if line.error or any(map(str.strip, line.cells.values())))


def rows_of(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Many programs state too small a size.
    yield from sheet.iter_rows()


def _line(number: int, cells: tuple[Any, ...], formulas: tuple[Any, ...]) -> Line:
    texts = (
        (index, shown(cell.value, cell.number_format))
        for index, cell in enumerate(cells)
        if cell.value is not None
    )
    line = Line(number, {index: text for index, text in texts if text})
    for cell, formula in zip(cells, formulas, strict=False):
        if formula.data_type == "f" and cell.value is None and cell.data_type != "str":
            line.error = (
                f"the formula in {formula.coordinate} has no saved result. "
                "Open the file in a spreadsheet, and save it"
            )
    return line


def merged_down(archive: Archive, title: str) -> dict[int, dict[int, int]]:
    """The last row of each range that is merged downward, by its first row and column."""
    found: dict[int, dict[int, int]] = {}
    for cells in archive.whole()[title].merged_cells.ranges if archive.has_merges_down else ():
        if cells.max_row > cells.min_row:
            found.setdefault(cells.min_row, {})[cells.min_col - 1] = cells.max_row
    return found
