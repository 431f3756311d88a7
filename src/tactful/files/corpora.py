"""Reads and scores the sides of a comparison."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tactful.errors import TactfulError
from tactful.files.rows import CONVERSATION_NAMES, WRITER_NAMES
from tactful.files.tables import Row, Table, Upload, read_table
from tactful.files.values import to_cell
from tactful.measure.comparison.tally import MOST_SIDES, Origin, Tally, check_size
from tactful.measure.comparison.wording import LETTERS
from tactful.measure.scoring import Score, score_text
from tactful.text.message import MAX_CHARACTERS

_USUAL_GROUPS = {"conversation": CONVERSATION_NAMES, "author": WRITER_NAMES}


@dataclass(frozen=True, slots=True)
class Entry:
    side: int
    groups: Mapping[str, str]  # Its value in each column that may group the messages.
    text: str

    @property
    def problem(self) -> str | None:
        if len(self.text) > MAX_CHARACTERS:
            return f"over {MAX_CHARACTERS:,} characters"
        return None if self.text.strip() else "no text"


@dataclass
class Corpora:
    paths: Sequence[Path | Upload]
    columns: Sequence[str | None] = ()  # One for all the files, or one for each.
    by: str | None = None
    group: str | None = None
    format: str | None = None
    encoding: str | None = None
    finds_groups: bool = True  # With no `group`, by the conversation or the author where there is one.
    _values: dict[str, int] = field(default_factory=dict)
    _origins: dict[int, Origin] = field(default_factory=dict)
    _group_columns: dict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))

    def __post_init__(self) -> None:
        if len(self.paths) > MOST_SIDES:
            raise TactfulError(f"At most {MOST_SIDES} files can be compared at once. Name fewer.")
        if len(self.columns) not in (0, 1, len(self.paths)):
            raise TactfulError("Give --column once for all the files, or once for each, in their order.")

    @property
    def names(self) -> list[str]:
        """With `by`, known only once the file has been read."""
        if self.by is not None:
            return [f"{self.by} = {value}" for value in self._values]
        short = [path.name for path in self.paths]
        full = [path.name if isinstance(path, Upload) else str(path) for path in self.paths]
        details = self.columns if len(set(self.columns)) == len(full) else LETTERS
        marked = [f"{name} ({detail})" for name, detail in zip(full, details, strict=False)]
        return next((names for names in (short, full) if len(set(names)) == len(names)), marked)

    def check(self) -> int:
        """Find any fault before the scoring, which can take an hour, and count the rows."""
        rows, messages, groups = 0, Counter[int](), defaultdict[int, set[str | int]](set)
        for rows, entry in enumerate(self.entries(), start=1):
            if not entry.problem:
                messages[entry.side] += 1
                if len(groups[entry.side]) < 2:
                    groups[entry.side].add(entry.groups.get("group", rows))
        for side, name in enumerate(self.names):
            check_size(name, messages[side], len(groups[side]))
        return rows

    def entries(self) -> Iterator[Entry]:
        for position, path in enumerate(self.paths):
            column = self.columns[position % len(self.columns)] if self.columns else None
            expect = [name for name in (column or "text", self.by, self.group) if name]
            with read_table(None if path == Path("-") else path, expect, self.format, self.encoding) as table:
                yield from self._entries_of(table, column, position)
                reading = table.reading
                self._origins[position] = Origin(reading.file, reading.sheet, reading.column)
        if self.by is not None and len(self._values) < 2:
            found = f"only the value {next(iter(self._values))[:40]!r}" if self._values else "no values"
            raise TactfulError(
                f"The column {self.by!r} has {found}, so a side is empty. Give --by a column with two "
                "values or more."
            )

    def tally(self, scores: Iterable[tuple[Entry, Score | str]]) -> Tally:
        tally = Tally(must_group=self.group is not None)
        for entry, score in scores:
            if isinstance(score, str):
                tally.leave_out(entry.side, score)
            else:
                tally.add(entry.side, score, **entry.groups)
        tally.origins = {side: self._origins[0 if self.by else side] for side in range(len(self.names))}
        tally.columns = {role: " or ".join(map(repr, names)) for role, names in self._group_columns.items()}
        return tally

    def _entries_of(self, table: Table, column: str | None, position: int) -> Iterator[Entry]:
        by = None if self.by is None else table.column(self.by, "--by")
        grouping = {} if self.group is None else {"group": table.column(self.group, "--group")}
        text = table.text_column(column, besides=[by, *grouping.values()])
        for role, names in _USUAL_GROUPS.items() if self.finds_groups and not grouping else ():
            usual = (table.find_column(name) for name in names)
            if found := next((name for name in usual if name not in (None, by, text)), None):
                grouping[role] = found
        for role, name in grouping.items():
            self._group_columns[role][name] = None
        for row in table:
            if row.error:
                raise TactfulError(f"{table.place(row)}: {row.error}. Correct or remove it.")
            message = table.text(row, text)
            if by is None or message.strip() or _cell(table, row, by):
                read = _filled if self.group and message.strip() else _cell
                groups = {role: value for role, name in grouping.items() if (value := read(table, row, name))}
                yield Entry(position if by is None else self._side(table, row, by), groups, message)

    def _side(self, table: Table, row: Row, by: str) -> int:
        side = self._values.setdefault(_filled(table, row, by), len(self._values))
        if side == MOST_SIDES:
            raise TactfulError(
                f"{table.place(row)}: {by!r} has over {MOST_SIDES} values, too many to compare in pairs. "
                "Keep the rows of fewer, or see them all with `tactful score --by`."
            )
        return side


def _cell(table: Table, row: Row, column: str) -> str:
    return unicodedata.normalize("NFC", to_cell(row.fields.get(column)).strip())


def _filled(table: Table, row: Row, column: str) -> str:
    if value := _cell(table, row, column):
        return value
    raise TactfulError(f"{table.place(row)}: {column!r} is empty. Fill it in, or remove the row.")


def scored(entry: Entry) -> tuple[Entry, Score | str]:
    """The entry with its score, or with the reason that it has none."""
    return entry, entry.problem or score_text(entry.text)
