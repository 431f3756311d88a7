"""The cells that every table of ratings has: a name, and a number that may be missing."""

import unicodedata

from tactful.files.rows import folded
from tactful.files.tables import Row, Table

# As `folded` leaves n/a, #N/A, NaN and the like.
_MISSING = ("na", "nan", "null", "none", "missing")
_DASHES = ("-", "--", "–", "—", ".", "?")


def name_in(table: Table, row: Row, column: str) -> str:
    """An accent is one character on some keyboards, and two on others."""
    return " ".join(unicodedata.normalize("NFKC", table.text(row, column)).split())


def rating_in(table: Table, row: Row, column: str) -> float | None:
    cell = table.text(row, column)
    return None if folded(cell) in _MISSING or cell.strip() in _DASHES else table.number(row, column)
