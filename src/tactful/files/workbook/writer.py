"""Writes records as a new workbook, or as new columns in the one that they came from."""

import math
import re
import shutil
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, BinaryIO

from tactful.errors import TactfulError
from tactful.files.formats import Sink, WriteRecord
from tactful.files.rows import Amended
from tactful.files.spool import Records, scratch_file
from tactful.files.values import FORMULA, Shown, to_cell, to_utf8
from tactful.files.workbook.archive import Archive
from tactful.files.workbook.sheets import MAX_ROWS, rows_of

MAX_COLUMNS, MAX_CELL = 16_384, 32_767
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_NO_DATE = datetime(2000, 1, 1)  # The same records must give the same bytes.


@dataclass(frozen=True, slots=True)
class Header:
    """Where a table stands in its workbook."""

    sheet: str
    row: int  # 0 where there is no header
    columns: Mapping[str, int]  # from 1


class _Cells(Records):
    """Records as rows of cells. A text that is too long for one goes on in the next."""

    def __init__(self, file: Any, known: Sequence[str]) -> None:
        super().__init__(file, known)
        self._widths: dict[str, int] = {}

    def write(self, record: Mapping[str, Any]) -> None:
        if self.count + 1 >= MAX_ROWS:
            raise _too_many(f"{MAX_ROWS:,} rows")
        pieces = {name: _pieces(value) for name, value in record.items()}
        self._widths |= {name: max(len(each), self._widths.get(name, 1)) for name, each in pieces.items()}
        super().write(pieces)

    def rows(self, room: int = MAX_COLUMNS) -> Iterator[list[Any]]:
        """The header, and then each record."""
        widths = {name: self._widths.get(name, 1) for name in self.columns}
        if sum(widths.values()) > room:
            raise _too_many(f"{MAX_COLUMNS:,} columns")
        places = [(name, n) for name, width in widths.items() for n in range(width)]
        yield [_pieces(f"{name} (part {n + 1})" if n else name)[0] for name, n in places]
        for record in self:
            yield [pieces[n] if n < len(pieces := record.get(name, ())) else None for name, n in places]


@contextmanager
def write_workbook(sink: Sink) -> Iterator[WriteRecord]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    with scratch_file() as file:
        records = _Cells(file, sink.columns)
        yield records.write
        rows = records.rows()
        header, book = next(rows), Workbook(write_only=True)
        book.properties.created = book.properties.modified = _NO_DATE
        sheet = book.create_sheet(sink.origin.sheet or "Sheet1")
        sheet.freeze_panes, sheet.sheet_format.defaultColWidth = "A2", 20
        names = [_filled(WriteOnlyCell(sheet), name) for name in header]
        for cell in names:
            cell.font = Font("Calibri", 11, bold=True)
        sheet.append(names)
        for values in rows:
            sheet.append([None if each is None else _filled(WriteOnlyCell(sheet), each) for each in values])
        _save(book, sink.stream)


@contextmanager
def write_back(archive: Archive, header: Header, sink: Sink) -> Iterator[WriteRecord]:
    if not (sink.row_for_row and header.row):
        sink.cannot_keep("its formatting and any other sheets")
        with sink.open_anew() as anew:
            yield anew
        return
    book = archive.whole()
    if archive.dropped:
        sink.cannot_keep(" and ".join(list(archive.dropped)[:3]))
    sheet, lines, renamed = book[header.sheet], [header.row], dict[str, str]()

    def write(record: Mapping[str, Any]) -> None:
        assert isinstance(record, Amended)
        records.write(record.added)
        lines.append(record.row.line)
        renamed.update(record.renamed)

    with scratch_file() as file:
        records = _Cells(file, ())
        yield write
        last = max(
            _keep_digits(archive, book)[header.sheet], 0, *(r.max_col for r in sheet.merged_cells.ranges)
        )
        look = sheet.cell(header.row, max(header.columns.values()))
        for line, values in zip(lines, records.rows(MAX_COLUMNS - last), strict=True):
            for column, value in enumerate(values, last + 1):
                if value is not None:
                    cell = _filled(sheet.cell(line, column), value)
                    if line == header.row:
                        cell.font, cell.fill = copy(look.font), copy(look.fill)
    for name in renamed.keys() & header.columns.keys():
        cell = sheet.cell(header.row, header.columns[name])
        # Excel calls a file damaged if one of its tables has another name for the column.
        for each in (each for table in sheet.tables.values() for each in table.tableColumns):
            each.name = renamed[name] if each.name == cell.value else each.name
        cell.value = renamed[name]
    _save(book, sink.stream)


def _keep_digits(archive: Archive, book: Any) -> dict[str, int]:
    """Stop openpyxl from rounding the workbook's own numbers. Returns each sheet's last used column."""
    widths = {}
    with archive.reading():
        for sheet in archive.streamed().worksheets:
            widths[sheet.title] = 0
            for cell in (cell for row in rows_of(sheet) for cell in row if cell.value is not None):
                widths[sheet.title] = max(widths[sheet.title], cell.column)
                if _would_be_rounded(cell.value):
                    _filled(book[sheet.title][cell.coordinate], Shown.of("", cell.value, cell.number_format))
    return widths


def _would_be_rounded(value: Any) -> bool:
    """openpyxl writes 16 digits."""
    return type(value) in (int, float) and float(f"{value:.16g}") != value


def _too_many(what: str) -> TactfulError:
    return TactfulError(f"An Excel sheet holds at most {what}. Write CSV, JSON Lines or Parquet instead.")


def _pieces(value: Any) -> list[Any]:
    """What the cells hold: a number, a date, or text in as many pieces as it needs."""
    # Excel would round a longer whole number, and has no time zones.
    is_number = (
        abs(value) < 10**15 if isinstance(value, int) else isinstance(value, float) and math.isfinite(value)
    )
    is_date = isinstance(value, date) and value.year > 1900 and not getattr(value, "tzinfo", None)
    if is_number or is_date or isinstance(value, Shown):
        return [value]
    text = to_utf8(to_cell(value)).decode()
    # Excel counts an emoji as two characters, and openpyxl counts an escape as seven.
    size = MAX_CELL // (7 if _UNWRITABLE.search(text) else 2 if text and max(text) > "\uffff" else 1)
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    return [_UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", piece) for piece in pieces] or [None]


def _filled(cell: Any, value: Any) -> Any:
    stored = value.stored if isinstance(value, Shown) else value
    cell.value = repr(stored) if _would_be_rounded(stored) else stored
    if _would_be_rounded(stored):
        cell.data_type = "n"
    if isinstance(value, Shown):
        cell.number_format = value.number_format
    elif isinstance(value, str):
        cell.data_type = "s"  # never a formula
        if FORMULA.match(value):
            cell.quotePrefix = True
    elif isinstance(value, int) and abs(value) >= 10**11:
        cell.number_format = "0"
    return cell


def _save(book: Any, stream: BinaryIO) -> None:
    """As `book.save`, but with no time of day in the file."""
    from openpyxl.writer.excel import ExcelWriter

    with scratch_file() as file:
        ExcelWriter(book, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)).save()
        with zipfile.ZipFile(file) as dated, zipfile.ZipFile(stream, "w") as archive:
            for old in dated.infolist():
                new = zipfile.ZipInfo(old.filename)
                new.compress_type, new.file_size = zipfile.ZIP_DEFLATED, old.file_size
                with dated.open(old) as content, archive.open(new, "w") as part:
                    shutil.copyfileobj(content, part)
