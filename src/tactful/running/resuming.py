"""Goes on with a run that was stopped, from the results that its journal kept."""

import hashlib
import json
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic

from tactful._guards import is_stream
from tactful.errors import FatalError, TactfulError
from tactful.files.formats.convokit import utterance_file
from tactful.files.rows import Origin
from tactful.files.spool import scratch_database
from tactful.running.journal import Journal, checksum
from tactful.running.work import Item, Report, RunOptions, Work

_HOW_TO_RESUME = "To go on from there, run the same command with --resume."


def journaled(
    options: RunOptions,
    work: Work[Item],
    items: Iterator[Item],
    journal: Journal,
    mapped: Callable[[Iterable[Item]], Generator[Any, None, None]],
    report: Report,
) -> Generator[tuple[Item, Any], None, None]:
    """The stopped run's results, and then those that `mapped` gives for the remaining items."""
    with ExitStack() as stack:
        missed = _Missed(work, stack) if options.resume and work.conversation_of else None
        for expected, result in journal.earlier() if options.resume else ():
            item = next(items, None)
            if item is None or checksum(job := work.job_of(item)) != expected:
                raise journal.changed("the input")
            if missed:
                missed.add(job)
            yield item, result
        if options.resume:
            report(
                f"Resuming after {journal.rows:,} rows."
                if journal.rows
                else "No run was stopped. Starting anew."
            )
        elif journal.has_earlier_run:
            report("Starting anew, though a stopped run could have gone on with --resume.")
        remaining = map(missed.catch_up, items) if missed else items
        for item, result in stack.enter_context(closing(mapped(remaining))):
            journal.add(work.job_of(item), result)
            yield item, result


class _Missed(Generic[Item]):
    """The jobs of the stopped run. Those of a conversation are run again if and when it goes on."""

    def __init__(self, work: Work[Item], stack: ExitStack) -> None:
        assert work.conversation_of
        self._work, self._conversation_of = work, work.conversation_of
        tables = (
            "CREATE TABLE jobs (conversation, job)",
            "CREATE INDEX by_conversation ON jobs (conversation)",
        )
        self._jobs = stack.enter_context(scratch_database(*tables))

    def add(self, job: Any) -> None:
        if conversation := self._conversation_of(job):
            self._jobs.execute("INSERT INTO jobs VALUES (?, ?)", [json.dumps(conversation), json.dumps(job)])

    def catch_up(self, item: Item) -> Item:
        key = [json.dumps(self._conversation_of(self._work.job_of(item)))]
        for (job,) in self._jobs.execute("SELECT job FROM jobs WHERE conversation = ? ORDER BY rowid", key):
            self._work.function(json.loads(job))
        self._jobs.execute("DELETE FROM jobs WHERE conversation = ?", key)
        return item


@contextmanager
def open_journal(
    options: RunOptions, output: Path | None, origin: Origin, report: Report
) -> Iterator[Journal | None]:
    if output is None or output == Path("-") or is_stream(output):
        if options.resume:
            raise TactfulError("--resume needs the file that the stopped run was writing. Name it with -o.")
        yield None
        return
    journal, keep = Journal(output, _settings(options, origin)), False
    try:
        yield journal
    except BaseException as error:
        untouched = journal.has_earlier_run and (options.resume or not journal.is_written)
        # After a fault in the input or the options, the next run will not be the same run.
        can_go_on = journal.rows > 0 and (
            isinstance(error, FatalError) or not isinstance(error, TactfulError)
        )
        keep = untouched or can_go_on
        if can_go_on:
            stopped = f"Stopped after {journal.rows:,} rows, whose results are kept in {journal.path.name}."
            if isinstance(error, TactfulError):
                raise FatalError(f"{error} {stopped} {_HOW_TO_RESUME}") from error
            report(f"{stopped} {_HOW_TO_RESUME}")
        raise
    finally:
        journal.close(keep)


def _settings(options: RunOptions, origin: Origin) -> dict[str, Any]:
    from importlib.metadata import version

    if origin.path and origin.parts:
        files = [origin.path / part for part in origin.parts]
    else:
        files = [path for path in [utterance_file(origin.corpus) if origin.corpus else origin.path] if path]
    return {
        "the version of Tactful": version("tactful"),
        "the encoder": _with_content(os.environ.get("TACTFUL_ENCODER")),
        "the input": [origin.sheet, origin.parts, *map(_digest, files)],
        **{name: _with_content(value) for name, value in options.settings.items()},
    }


def _with_content(value: Any) -> Any:
    """An option may name a file or a model's folder, which can change while its name does not."""
    if not isinstance(value, str | Path) or not value:
        return value
    with suppress(OSError, ValueError):
        if (Path(value) / "manifest.json").is_file():
            return [value, {file.name: file.stat().st_mtime_ns for file in Path(value).glob("[!.]*")}]
        return [value, _digest(Path(value))]
    return value


def _digest(path: Path) -> str | None:
    # Reading a pipe would use it up.
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
