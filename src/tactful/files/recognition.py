"""Tells the format of an input from its name, or from how it begins."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tactful.files.formats import Format, format_of, formats, json_array
from tactful.files.header import DELIMITERS
from tactful.files.rows import folded
from tactful.files.source import Source

_JSON_OBJECT = re.compile(r'\{\s*"(?:[^"\\]|\\.)*"\s*:')
_COLUMN_NAME = re.compile(r"\w*(?:[ .-]\w+){0,2}")
_LONG_LINE = 4000


def claimed_format(source: Source) -> Format | None:
    """The format that knows this file or folder by its content."""
    return next((each for each in formats().values() if each.recognises and each.recognises(source)), None)


def recognise_format(source: Source, expect: Sequence[str]) -> Format | None:
    """None where neither tells. Spreadsheets save tables as .txt too, so that suffix is the last resort."""
    if claimed := claimed_format(source):
        return claimed
    head = source.first_bytes()
    for binary in formats().values():
        if binary.signature and head.startswith(binary.signature):
            return binary
    by_suffix = format_of(Path(source.name))
    # Many help desks export CSV under the name of a workbook.
    if by_suffix and by_suffix.signature:
        by_suffix = formats()["csv"] if by_suffix.name == "xlsx" and head else by_suffix
    if by_suffix and by_suffix.has_fields:
        return by_suffix
    opening = source.opening().lstrip()
    first, *later = (line.strip(" ") for line in re.split("\r\n?|\n", opening))
    first = first.rstrip()
    if json_array.OPENING.match(opening) or (first == "{" and _JSON_OBJECT.match(opening)):
        return formats()["json"]
    # A message may begin by quoting some JSON, but then its line goes on. A long line may be cut off here.
    closes = any(line.endswith(("}", "},")) for line in [first, *later[:2]]) or len(first) > _LONG_LINE
    if closes and _JSON_OBJECT.match(first):
        return formats()["jsonl"]
    if first.lower().startswith("sep=") or _is_header(first, expect):
        return formats()["tsv" if "\t" in first else "csv"]
    # A pasted message may well begin with a table.
    if source.is_named and (delimiter := _table_delimiter([first, *later[:50]])):
        return formats()["tsv" if delimiter == "\t" else "csv"]
    return by_suffix


def _is_header(line: str, expect: Sequence[str]) -> bool:
    names = [name for cell in re.split(f"[{DELIMITERS}]", line) if (name := cell.strip('" '))]
    expected = len({*map(folded, names)} & {*map(folded, expect)})
    # Prose has a space after its commas, and needs more evidence.
    enough = 2 if ", " in line or "; " in line else 1
    return len(names) > 1 and expected >= enough and all(map(_COLUMN_NAME.fullmatch, names))


def _table_delimiter(lines: list[str]) -> str | None:
    """For a table with unknown names, a title or no header: the delimiter that splits its rows alike."""
    for delimiter, fewest in (("\t", 2), (";", 3), (",", 3)):
        with suppress(csv.Error):
            rows = [row for row in csv.reader(lines, delimiter=delimiter) if any(row)]
            # Prose has a space after its commas, and a tab only to indent it.
            split = [len(row) for row in rows if len(row) >= fewest and row[0] and row[1][:1] != " "]
            if len(split) >= max(2, 0.75 * len(rows)) and len(set(split[:-1])) == 1:
                return delimiter
    return None
