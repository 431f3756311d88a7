"""What every format reads into, and the limits that they share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

MAX_ROW_CHARACTERS = 10_000_000
MAX_NESTING = 100
TEXT = "text"
ERROR = "error"
# Left around a table that was copied from a chat or a Markdown page.
CODE_FENCE = re.compile(r"```\w*\s*")


@dataclass(frozen=True, slots=True)
class Row:
    """One record. A bad row has an `error`, and as much of its data in `fields` as could be read."""

    line: int
    fields: dict[str, Any]
    error: str | None = None
    line_end: str = "\n"  # what ended a row of plain text, so that it can be written back


@dataclass(frozen=True, slots=True)
class Contents:
    rows: Iterator[Row]
    columns: tuple[str, ...] | None = None  # None where each row names its own fields
    repeated: frozenset[str] = frozenset()  # the folded names that the header has more than once
    decimal_comma: bool = False
    notes: tuple[str, ...] = ()


def folded(name: str) -> str:
    """A column name without its case, spacing or punctuation."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()
