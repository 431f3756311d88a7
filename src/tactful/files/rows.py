"""What every format reads into, and the limits that they share."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tactful._guards import Identity, identity
from tactful.files.decoding import Saved

MAX_ROW_CHARACTERS = 10_000_000
MAX_NESTING = 100
TEXT = "text"
ERROR = "error"
SENDER, DATE, THREAD = "sender", "date", "thread"  # of every mail and chat format
# What other exports call those fields, the likeliest first.
WRITER_NAMES = (
    SENDER,
    *"speaker,speaker id,author,author id,from,user,user id,username,participant".split(","),
)
CONVERSATION_NAMES = tuple(
    f"{name}{ending}"
    for name in (THREAD, "conversation", "conv", "dialog", "dialogue", "chat", "session", "ticket")
    for ending in ("", " id")
)
RAW = "raw"  # holds a line of JSON that is not a row
META = "meta."  # before the name of a ConvoKit corpus's metadata
# Left around a table that was copied from a chat or a Markdown page.
CODE_FENCE = re.compile(r"```\w*\s*")


@dataclass(frozen=True, slots=True)
class Typed:
    """A row as it stands in a text file."""

    before: str  # all that lies between the last row and this one
    text: str


@dataclass(frozen=True, slots=True)
class Row:
    """One record. A bad row has an `error`, and as much of its data in `fields` as could be read."""

    line: int
    fields: dict[str, Any]
    error: str | None = None
    line_end: str = "\n"  # what ended a row of text, so that it can be written back
    part: str = ""  # the file that it is in, where the input is a folder
    typed: Any = field(default=None, compare=False, repr=False)  # what its own format needs to write it back


class Amended(dict[str, Any]):
    """A row with a command's results, as one record. A writer of the row's own format uses the parts.

    An input field with the name of an added one, such as a person's `politeness` rating, is renamed.
    `reserved` holds names that other rows add.
    """

    def __init__(
        self,
        row: Row,
        added: Mapping[str, Any],
        changed: Mapping[str, Any] | None = None,
        reserved: Collection[str] = (),
    ) -> None:
        self.row, self.added, self.changed = row, added, changed or {}
        self.renamed: dict[str, str] = {}
        for name, value in row.fields.items():
            new = name
            while new in added or new in reserved or (new != name and new in row.fields):
                self.renamed[name] = new = f"input_{new}"
            self[new] = self.changed.get(name, value)
        self.update(added)


@dataclass(frozen=True, slots=True)
class Origin:
    """What a writer needs to know of the input, to give back more than its rows."""

    path: Path | None = None
    identity: Identity | None = None
    format: str | None = None  # of the file, or of each file of a folder
    has_fields: bool = False
    text: str = TEXT  # the column of messages
    saved: Saved = field(default_factory=Saved)
    # Like its format's `write`, but takes `Amended` records and keeps all else that the input holds.
    write_back: Callable[[Any], Any] | None = None
    # For a chat log: what follows its last message. Each row is `Typed`, and plain output fills that frame.
    log_ending: Callable[[], str] | None = None
    types: dict[str, Any] = field(default_factory=dict)  # of Parquet columns
    sheet: str | None = None
    corpus: Path | None = None
    parts: tuple[str, ...] = ()
    part_origins: dict[str, "Origin"] = field(default_factory=dict)  # of those that have been opened

    def is_at(self, path: Path | None) -> bool:
        return path is not None and self.identity is not None and identity(path) == self.identity


@dataclass(frozen=True, slots=True)
class Contents:
    rows: Iterator[Row]
    columns: tuple[str, ...] | None = None  # None where each row names its own fields
    repeated: frozenset[str] = frozenset()  # the folded names that the header has more than once
    decimal_comma: bool = False
    fraction_read: Callable[[], float | None] | None = None  # where the bytes read do not tell it
    origin: Origin = field(default_factory=Origin)


def folded(name: str) -> str:
    """A column name without its case, spacing or punctuation."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()
