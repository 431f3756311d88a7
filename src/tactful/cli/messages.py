"""Feeds messages to a command from wherever they come, and writes its results wherever they go."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from operator import itemgetter, methodcaller
from pathlib import Path
from typing import Any, Protocol, TypeVar

import typer
from rich.console import RenderableType

from tactful.cli.message_output import Outcome, Write, is_to_terminal, record_writer, show_views, write_plain
from tactful.cli.options import MessageOptions
from tactful.cli.views.display import progress, report
from tactful.errors import TactfulError
from tactful.files.formats import format_of
from tactful.files.rows import TEXT, Origin, Row
from tactful.files.tables import TEXT_NAMES, Table, read_table, write_table
from tactful.files.values import to_cell, to_json
from tactful.files.writing import format_for
from tactful.measure.notices import Notice
from tactful.running.long_runs import check_run_options, long_run
from tactful.running.tasks import MessageTask
from tactful.running.work import Work
from tactful.text.message import checked_text


class HasRecord(Protocol):
    @property
    def warnings(self) -> Sequence[Notice]: ...

    def to_record(self) -> dict[str, Any]: ...


Result = TypeVar("Result", bound=HasRecord)


@dataclass(frozen=True, slots=True)
class _Input:
    rows: Iterable[Row]
    origin: Origin = field(default_factory=Origin)
    header: Sequence[str] = ()
    single: bool = True
    place: Callable[[Row], str] = lambda row: ""  # to begin a message about a row
    fraction_read: Callable[[], float | None] | None = None
    turn_columns: tuple[str | None, ...] = ()  # The group and the prompt, if either is named.
    table: Table | None = None


def run_messages(
    options: MessageOptions,
    process: Callable[..., Result],
    *,
    view: Callable[[Result], RenderableType],
    plain: Callable[[Result], str],
    piped_format: str = "jsonl",
    workers: int | None = None,
    group: str | None = None,
    prompt: str | None = None,
    portable: bool = False,
    takes_lists: bool = False,
    record: Callable[[Result], dict[str, Any]] | None = None,
    gather: Callable[[Table], AbstractContextManager[Write]] | None = None,
) -> None:
    """Run `process` on each message, in order, and write the results. docs/files.md has the user's view.

    `process` gets text within the length limit, on several threads unless `workers` is 1. Load models and
    check options before calling this: a TactfulError from `process` makes only that row a bad one. A bad row
    is reported and kept, and the command ends with status 2. For a single message the error is simply raised.

    A result has `to_record()` and `warnings`, and is written in one of three ways:

    - `view(result)`, in a terminal when neither -o nor --format is given. It shows the warnings itself.
    - `plain(result)`, for `--format text` and .txt files. It has no final line end: the input's is put back.
      Warnings go to standard error.
    - The input's fields and then `result.to_record()`, for every other format.

    `piped_format` is for standard output that is not a terminal, when --format is not given.
    With `group` or `prompt`, the names of columns, `process` also gets those two cells. With `group`, rows
    run one by one and it may remember earlier ones of the same group. A resumed run shows it no others.
    `portable` says that `process` can be pickled and keeps no state or connection. It may then run on Ray,
    and unless `workers` is given a long run uses processes in place of threads.
    With `takes_lists`, a cell that holds a list reaches `process` as JSON.
    `record` stands in for `to_record`. `gather` takes every row's record, and writes an output of its own.
    """
    portable, record = portable and not group, record or methodcaller("to_record")
    check_run_options(options.run, portable)
    failures = 0
    to_terminal = is_to_terminal(options.output)
    with _open_input(options, {"--group": group, "--prompt": prompt}) as source:
        render: Callable[[Result], Any]
        output: AbstractContextManager[Write]
        if gather:
            if source.table is None:
                raise TactfulError("One message makes no summary. Name a file with -i.")
            render, output = record, gather(source.table)
        elif to_terminal and not options.format:
            render, output = view, show_views()
        elif (format := format_for(options.output, options.format, source.origin, piped_format)).has_fields:
            render, output = (
                record,
                _write_records(options, format.name, source, to_terminal),
            )
        else:
            is_message = piped_format == "text"
            render, output = (
                plain,
                write_plain(options.output, source.origin, source.place, to_terminal, is_message),
            )
        task = MessageTask(process, render, with_warnings=render is plain, single=source.single)
        conversation_of = (lambda job: job[1] if job else "") if group else None
        work = Work[Any](task, itemgetter(1), portable, workers, conversation_of)
        items = ((row, *_job(row, source, takes_lists)) for row in source.rows)
        bar = None if to_terminal and not gather else source.fraction_read
        with (
            long_run(
                options.run, work, items, options.output, source.origin, bar, report, progress
            ) as results,
            output as write,
        ):
            for (row, _, fault), (rendered, warnings, failure) in results:
                if error := fault or failure:
                    failures += 1
                    report(f"{source.place(row)}{error.removesuffix('.')}.")
                write(Outcome(row, rendered, warnings, error))
    if failures:
        done = "counted" if gather else "written"
        report(f"{failures:,} bad {'row' if failures == 1 else 'rows'}. The others were {done}.")
        raise typer.Exit(2)


@contextmanager
def _open_input(options: MessageOptions, named: dict[str, str | None]) -> Iterator[_Input]:
    if options.text not in (None, "-"):
        yield _argument(options, named)
        return
    if options.input is None and sys.stdin is not None and sys.stdin.isatty():
        report("Type or paste the message, then press Ctrl-D on a new line.")
    expect = TEXT_NAMES if options.column is None else [options.column]
    otherwise = "csv" if options.column else "lines" if options.input else "text"
    with read_table(
        options.input,
        expect,
        options.input_format,
        options.encoding,
        otherwise,
        options.output,
        options.date_order,
    ) as table:
        found = tuple(name and table.column(name, flag) for flag, name in named.items())
        table.text_column(options.column, besides=found)
        for note in table.notes:
            report(note)
        turn_columns = found if any(found) else ()
        if table.format.name == "text":
            yield _Input(table, table.origin, table.header, turn_columns=turn_columns)
        else:
            yield _Input(
                table,
                table.origin,
                table.header,
                False,
                lambda row: f"{table.place(row)}: ",
                table.fraction_read,
                turn_columns,
                table,
            )


def _argument(options: MessageOptions, named: dict[str, str | None]) -> _Input:
    text = checked_text(options.text)
    for_files = {"-i": options.input, "--column": options.column, "--input-format": options.input_format}
    for_files |= named
    if flag := next((flag for flag, value in for_files.items() if value is not None), None):
        raise TactfulError(
            f"A message was given as an argument, so {flag} has no use. Give one or the other."
        )
    if format_of(Path(text)) and os.path.isfile(text):  # noqa: PTH113 - Path.is_file raises on a long name.
        report(f"{text} is taken as the message itself. To read that file, put -i before it.")
    return _Input([Row(1, {TEXT: text})])


def _job(row: Row, source: _Input, takes_lists: bool) -> tuple[list[str], str | None]:
    """The arguments for `process`, or none and what is wrong with the row."""
    column = source.origin.text
    if row.error:
        return [], row.error
    if column not in row.fields:
        return [], f"it has no field named {column!r}"
    text = "" if row.fields[column] is None else row.fields[column]
    if takes_lists and isinstance(text, list):
        text = to_json(text)
    if not isinstance(text, str):
        return [], f"{column!r} must be a string, not {to_json(text)[:40]}"
    if not (source.single or source.origin.has_fields or text.strip()):
        return [], None
    return [str(text), *(to_cell(row.fields.get(name)) if name else "" for name in source.turn_columns)], None


@contextmanager
def _write_records(
    options: MessageOptions, format: str, source: _Input, to_terminal: bool
) -> Iterator[Write]:
    with write_table(options.output, format, source.header, options.exact_csv, source.origin) as writer:
        # JSON escapes control characters by itself.
        yield record_writer(writer, neutralise=to_terminal and format not in ("json", "jsonl"))
