"""Finds the delimiter and the header of a table that a person or a spreadsheet saved."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tactful.files.columns import is_figure, is_prose
from tactful.files.rows import CODE_FENCE, TEXT, folded

DELIMITERS = ",;\t|"
SAMPLE_LINES = 50
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Layout:
    delimiter: str
    lines_above: int  # before the header
    title_lines: int  # those of them that hold something
    names: tuple[str, ...] = ()  # for the columns of a table that has no header


def find_layout(lines: Sequence[str], usual_delimiter: str, expect: Sequence[str]) -> Layout:
    """Judge from the first lines. `expect` holds names that the header is likely to have."""
    declared = _DECLARED.fullmatch(lines[0]) if lines else None
    start = 1 if declared else 0
    names = {folded(name) for name in expect}
    best: tuple[tuple[int, float], Layout, list[list[str]]] | None = None
    for delimiter in declared[1] if declared else usual_delimiter + DELIMITERS.replace(usual_delimiter, ""):
        records = _records(lines[start:], delimiter)
        if not records:
            return Layout(delimiter, len(lines), 0)
        rows = list(records.values())
        index = header_index(rows, names)
        header, body = rows[index], rows[index:]
        regular = sum(len(row) == len(header) for row in body) / len(rows) if len(header) > 1 else 0
        fit = (matches(header, names), regular)
        if best is None or fit > best[0]:
            best = fit, Layout(delimiter, start + list(records)[index], index), rows
    assert best is not None
    _, layout, rows = best
    if _is_list_of_messages(rows, layout.title_lines, names):
        return Layout(usual_delimiter, start, 0, (TEXT,))
    return replace(layout, names=() if layout.title_lines else names_without_header(rows, names))


def _may_lack_header(row: Sequence[str], names: set[str]) -> bool:
    """Only messages can do without names."""
    wanted = TEXT in names or any(re.fullmatch(r"column\d+", name) for name in names)
    return wanted and not matches(row, names)


def _is_list_of_messages(rows: Sequence[Sequence[str]], header: int, names: set[str]) -> bool:
    """One message a line, whose own commas were not put in quotes."""
    running = sum(all(cell[:1] in " " for cell in row[1:]) for row in rows) >= 0.8 * len(rows)
    sentences = is_prose(" ".join(rows[0])) and any(map(is_prose, rows[header]))
    return running and sentences and _may_lack_header(rows[header], names)


def names_without_header(rows: Sequence[Sequence[str]], names: set[str]) -> tuple[str, ...]:
    """Names for the columns if the first row is data: a sentence, alone or beside a number or a date."""
    first = rows[0]
    prose = [index for index, cell in enumerate(first) if is_prose(cell)]
    is_data = any(map(is_figure, first)) or all(_filled(row) == 1 for row in rows)
    if not (prose and is_data and _may_lack_header(first, names)):
        return ()
    return tuple(TEXT if prose == [index] else f"column_{index + 1}" for index in range(len(first)))


def _records(lines: Sequence[str], delimiter: str) -> dict[int, list[str]]:
    """The records that hold something, by the number of lines above each."""
    reader = csv.reader(lines, delimiter=delimiter)
    records, above = {}, 0
    try:
        for cells in reader:
            if not is_blank(cells):
                records[above] = cells
            above = reader.line_num
    except csv.Error:
        records[above] = [lines[above]]
    return records


def is_blank(cells: Sequence[str]) -> bool:
    return not any(map(str.strip, cells)) or (len(cells) == 1 and bool(CODE_FENCE.fullmatch(cells[0])))


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def matches(cells: Sequence[str], names: set[str]) -> int:
    return len({folded(cell) for cell in cells if not any(mark in cell for mark in DELIMITERS)} & names)


def header_index(rows: Sequence[Sequence[str]], names: set[str]) -> int:
    """A row above the header must be narrower than it, or it could be data."""
    width = Counter(map(_filled, reversed(rows))).most_common(1)[0][0]
    widest_above = 0
    for index, row in enumerate(rows):
        alone = _filled(row) == widest_above == 1 and index == 1
        if matches(row, names) and (_filled(row) > widest_above or alone):
            return index
        widest_above = max(widest_above, _filled(row))
    # With no name to go by, only a lone cell above a regular table counts as a title.
    index = next((index for index, row in enumerate(rows) if _filled(row) > 1), 0)
    regular = sum(len(row) == len(rows[index]) for row in rows[index:]) > max(index, len(rows) / 3, 1)
    named = not any(len(cell.split()) > 4 or cell.rstrip().endswith((".", "!")) for cell in rows[index])
    unnamed_index_column = len(rows[0]) == 2 and not rows[0][0].strip()
    return index if width > 1 and regular and named and not unnamed_index_column else 0


def column_names(header: Sequence[str]) -> tuple[str, ...]:
    """The header's names, trimmed and made unique. An unnamed column is named for its position."""
    names = [cell.strip() for cell in header]
    while names and not names[-1]:
        names.pop()
    taken, copies = set(names), Counter[str]()
    for index, name in enumerate(names):
        base = name or f"column_{index + 1}"
        copies[base] += 1
        unique = base
        if copies[base] > 1 or (not name and base in taken):
            while (unique := f"{base}_{copies[base]}") in taken:
                copies[base] += 1
        taken.add(unique)
        names[index] = unique
    return tuple(names)


def repeated_names(header: Sequence[str]) -> frozenset[str]:
    counts = Counter(folded(cell) for cell in header if cell.strip())
    return frozenset(name for name, count in counts.items() if count > 1)


def title_note(name: str, header_line: int) -> str:
    return f"{name}: line {header_line} is read as the header, and the text above it as a title."


def no_header_note(name: str) -> str:
    return f"{name} has no header, so its first row is read as a message."
