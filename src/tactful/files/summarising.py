"""Sums up the scores of a table's rows by any of its fields, and follows its conversations."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, date, timedelta
from typing import TYPE_CHECKING, Any

from tactful.errors import TactfulError
from tactful.files.dates import parse_date
from tactful.files.rows import CONVERSATION_NAMES, DATE, WRITER_NAMES, Amended, Row
from tactful.files.spool import scratch_database
from tactful.files.tables import Table
from tactful.files.values import to_cell, to_utf8
from tactful.measure.summary.tally import Summary, Thread, Turn

if TYPE_CHECKING:
    from sqlite3 import Connection

MOST_THREADS, MOST_TURNS, _EXCERPT = 20, 500, 300
_SENDERS = (*WRITER_NAMES, "role", "agent")
_DATES = (DATE, "timestamp", "datetime", "created at", "created", "sent at", "sent", "time")
_PERIODS: dict[str, Callable[[date], str]] = {
    "day": str,
    "week": lambda day: str(day - timedelta(day.weekday())),
    "month": lambda day: f"{day:%Y-%m}",
    "year": lambda day: str(day.year),
}
_TURNS = "CREATE TABLE turns (thread, subject, moment, sender, date, text, politeness)"


class Summariser:
    """Give it each row with its score record. Turns wait on disk, and only if they are to be plotted."""

    def __init__(
        self,
        table: Table,
        by: Sequence[str],
        thread: str | None,
        order: str | None,
        turns: "Connection | None",
    ) -> None:
        self._table, self._order, self._turns = table, order, turns
        self._sender, self._subject = table.find_column(*_SENDERS), table.find_column("subject")
        self._date = table.find_column(*_DATES)
        self._thread = table.column(thread, "--thread") if thread else table.find_column(*CONVERSATION_NAMES)
        self._fields = dict(map(self._field, by or filter(None, [self._sender])))
        self._summary = Summary("", tuple(self._fields))

    def add(self, row: Row, record: Mapping[str, Any] | None) -> None:
        """`record` is None for a bad row."""
        text = to_cell(row.fields.get(self._table.origin.text))
        scored = record if record and record["politeness"] is not None and text.strip() else None
        self._summary.total.add(scored)
        # A bad row's cells may be in the wrong columns.
        if record is not None:
            self._summary.groups[tuple(value_of(row) for value_of in self._fields.values())].add(scored)
        if self._turns and scored and (self._thread or self._sender):
            thread, subject, sender, day = (
                _cell(row, each) for each in (self._thread, self._subject, self._sender, self._date)
            )
            excerpt = to_utf8(" ".join(text[:_EXCERPT].split()) + "…" * (len(text) > _EXCERPT)).decode()
            turn = (thread, subject, self._moment(day), sender, day, excerpt, scored["politeness"])
            if thread or not self._thread:
                self._turns.execute("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?)", turn)

    def finish(self) -> Summary:
        self._summary.source = str(self._table.reading)
        if self._turns:
            self._turns.execute("CREATE INDEX by_thread ON turns (thread)")
            threads = "SELECT thread, COUNT(*), COUNT(moment) FROM turns GROUP BY thread HAVING COUNT(*) > 1"
            (self._summary.thread_count,) = self._turns.execute(
                f"SELECT COUNT(*) FROM ({threads})"
            ).fetchone()
            longest = self._turns.execute(
                f"{threads} ORDER BY 2 DESC, MIN(rowid) LIMIT {MOST_THREADS}"
            ).fetchall()
            self._summary.threads = [self._last_turns(*each) for each in longest]
        return self._summary

    def records(self, flat: bool) -> Iterator[Mapping[str, Any]]:
        reading = self._table.reading
        source = {"file": reading.file, "sheet": reading.sheet, "column": reading.column}
        for key, tally in self._summary.ordered():
            fields = dict(zip(self._summary.fields, key, strict=True))
            yield dict(Amended(Row(0, fields), tally.to_record(flat) | source))

    def _field(self, name: str) -> tuple[str, Callable[[Row], str]]:
        """A column, or a period of the date: `week`, or `created:week`."""
        table = self._table
        dates, _, period = name.rpartition(":")
        if table.find_column(name) or period.lower() not in _PERIODS:
            column = table.column(name, "--by")
            return column, lambda row: _cell(row, column)
        dated = table.column(dates, "--by") if dates else table.find_column(*_DATES)
        if dated is None:
            raise TactfulError(
                f"{table.name} has no column named 'date'. Name its dates, as in --by created:{period}."
            )

        def period_of(row: Row) -> str:
            cell = _cell(row, dated)
            try:
                return cell and _PERIODS[period.lower()](parse_date(cell, self._order).date())
            except ValueError as error:
                raise TactfulError(f"{table.place(row)}: {cell[:40]!r} in {dated!r} {error}.") from error

        return name, period_of

    def _moment(self, cell: str) -> float | None:
        with suppress(ValueError, OverflowError):
            moment = parse_date(cell, self._order)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        return None

    def _last_turns(self, thread: str, length: int, dated: int) -> Thread:
        """In order of time, since a mailbox need not be. Without every date, in the order of the file."""
        assert self._turns
        order = "moment DESC, rowid DESC" if dated == length else "rowid DESC"
        query = f"SELECT subject, sender, date, text, politeness FROM turns WHERE thread = ? ORDER BY {order}"
        rows = self._turns.execute(f"{query} LIMIT {MOST_TURNS}", [thread]).fetchall()[::-1]
        return Thread(rows[0][0] or thread or "All messages", length, [Turn(*row[1:]) for row in rows])


def _cell(row: Row, column: str | None) -> str:
    """One name may be typed in two Unicode forms."""
    cell = to_cell(row.fields.get(column)) if column else ""
    return unicodedata.normalize("NFC", to_utf8(cell).decode()).strip()


@contextmanager
def summarising(
    table: Table, by: Sequence[str], thread: str | None, order: str | None, with_turns: bool
) -> Iterator[Summariser]:
    with scratch_database(_TURNS) as turns:
        yield Summariser(table, by, thread, order, turns if with_turns else None)
