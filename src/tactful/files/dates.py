"""Reads the date in a cell."""

import re
from contextlib import suppress
from datetime import UTC, datetime

_UNIX = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")  # in seconds or milliseconds
_NO_YEAR = datetime(4, 1, 1)


def parse_date(cell: str, order: str | None = None) -> datetime:
    """Raises ValueError with what is wrong, to follow the cell's value in a message."""
    from dateutil.parser import parse

    text = cell.strip()
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    month_first: datetime
    day_first: datetime
    try:
        month_first, day_first = (
            parse(text[:100], default=_NO_YEAR, ignoretz=True, dayfirst=each) for each in (False, True)
        )
    except (ValueError, ArithmeticError):
        month_first = day_first = _NO_YEAR
    if month_first.year == _NO_YEAR.year:
        raise ValueError("is not a date. Write it as 2025-03-04")
    if month_first == day_first or text[:4].isdecimal():
        return month_first
    if order is None:
        raise ValueError("could have the day or the month first. Give --date-order dmy or mdy")
    return day_first if order == "dmy" else month_first
