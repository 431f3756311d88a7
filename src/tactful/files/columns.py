"""Tells which column holds the messages, from the names and the first rows."""

import re
from collections.abc import Iterable, Mapping, Sequence

from tactful.files.rows import TEXT, folded

TEXT_NAMES = (
    TEXT,
    "message",
    "reply",
    "response",
    "body",
    "content",
    "utterance",
    "sentence",
    "comment",
    "request",
    "message text",
)
# Never chosen unasked, but one of these may be what the user means.
_RIVAL_NAME = re.compile(
    "description|detail|note|feedback|review|remark|answer|complaint|message|comment|text|body"
)
_FIGURE = re.compile(r"[\W\d_]*+(?:(?:[A-Z]{3}|[eET]|[ap]m|[AP]M|Z)[\W\d]*+){0,2}")
_MISSING = {"na", "nan", "null", "none"}
_FEWEST_FIGURES = 3


def is_prose(cell: str) -> bool:
    """Whether it reads like a message, and not like a name or a label."""
    text = cell.strip()
    if text.startswith(("[{", '["', '{"')) or not re.search(r"[^\W\d_]{2}", text):
        return False
    return len(text.split(None, 4)) >= 4 or text.endswith((".", "!", "?"))


def is_figure(cell: str) -> bool:
    """A number, an amount, a date or a time."""
    return len(cell) < 50 and any(map(str.isdigit, cell)) and bool(_FIGURE.fullmatch(cell))


def has_words(cell: str) -> bool:
    return any(map(str.isalnum, cell)) and not is_figure(cell) and folded(cell[:9]) not in _MISSING


def holds_figures(cells: Sequence[str]) -> bool:
    figures = sum(map(is_figure, cells))
    return figures >= _FEWEST_FIGURES and figures >= 20 * sum(map(has_words, cells))


def prose_rows(rows: Iterable[Iterable[str]]) -> int:
    return sum(any(map(is_prose, row)) for row in rows)


def rival_of(chosen: str, columns: Mapping[str, Sequence[str]]) -> str | None:
    """Another column that reads as much like messages as the one whose name was known."""
    own = sum(map(is_prose, columns[chosen]))
    for name, cells in columns.items():
        prose = sum(map(is_prose, cells))
        if name == chosen or prose * 2 < len(cells):
            continue
        if prose > 3 * own + 1 or (prose * 2 >= own and _RIVAL_NAME.search(name.lower())):
            return name
    return None
