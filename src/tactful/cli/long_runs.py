"""Runs a command's work on each row: on all cores or on Ray, with a progress bar, and able to resume."""

import hashlib
import json
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from tactful.cli.options import Runner, RunOptions
from tactful.cli.views.display import progress, report
from tactful.errors import FatalError, TactfulError
from tactful.files.formats.convokit import utterance_file
from tactful.files.rows import Origin
from tactful.files.spool import scratch_database
from tactful.running.journal import Journal, checksum
from tactful.running.threads import map_in_order

Item = TypeVar("Item")
_HOW_TO_RESUME = "To go on from there, run the same command with --resume."


@dataclass(frozen=True)
class Work(Generic[Item]):
    """`function(job_of(item))` for each item. Jobs and results are made of what JSON can hold.

    A resumed run gets its results back from JSON, so a tuple returns as a list.
    """

    function: Callable[[Any], Any]
    job_of: Callable[[Item], Any]
    # It can be pickled, and keeps no state or connection, so it may run in other processes and on Ray.
    portable: bool = False
    threads: int | None = None  # Where it is given, portable work too runs on threads by default.
    # For work that remembers: a job's result may depend on earlier jobs of the same conversation.
    conversation_of: Callable[[Any], str] | None = None


def check_run_options(options: RunOptions, portable: bool) -> None:
    if options.ray_address and options.runner is not Runner.ray:
        raise TactfulError("--ray-address has no use without --runner ray. Add that, or drop it.")
    if options.runner is Runner.ray and not portable:
        raise TactfulError(
            "--runner ray is for score, rewrite, restyle and augment, and not with --group, --prompt, a "
            "translator or a chat model. Leave it out."
        )


@contextmanager
def long_run(
    options: RunOptions,
    work: Work[Item],
    items: Iterable[Item],
    output: Path | None,
    origin: Origin,
    extent: Callable[[], float | None] | int | None = None,
) -> Iterator[Iterator[tuple[Item, Any]]]:
    """Yield each item with its result, in order. Write the whole output inside the block.

    For a progress bar, `extent` is the number of items, or tells what share of them has been read.
    """
    check_run_options(options, work.portable)
    taken = done = 0

    def counted() -> Iterator[Item]:
        nonlocal taken
        for taken, item in enumerate(items, 1):  # noqa: B007
            yield item

    def fraction_done() -> float | None:
        if isinstance(extent, int):
            return done / extent
        read = extent and extent()
        return read and read * done / max(taken, 1)

    def shown(pairs: Iterator[tuple[Item, Any]]) -> Generator[tuple[Item, Any], None, None]:
        nonlocal done
        with progress(fraction_done, shown=extent is not None) as advance:
            for done, pair in enumerate(pairs, 1):  # noqa: B007
                yield pair
                advance()

    with _journal(options, output, origin) as journal:
        pairs = _resumed(options, work, counted(), journal) if journal else _mapped(options, work, counted())
        with closing(pairs), closing(shown(pairs)) as results:
            yield results


def _mapped(options: RunOptions, work: Work[Item], items: Iterable[Item]) -> Generator[Any, None, None]:
    if options.runner is Runner.ray:
        from tactful.running.ray_runner import map_on_ray

        return map_on_ray(work.function, items, work.job_of, options.workers, options.ray_address)
    if work.portable and (work.threads is None or options.workers):
        from tactful.running.processes import map_in_processes

        return map_in_processes(work.function, items, work.job_of, options.workers)
    threads = 1 if work.conversation_of or work.threads == 1 else options.workers or work.threads
    return map_in_order(lambda item: (item, work.function(work.job_of(item))), items, threads)


def _resumed(
    options: RunOptions, work: Work[Item], items: Iterator[Item], journal: Journal
) -> Generator[tuple[Item, Any], None, None]:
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
        for item, result in stack.enter_context(closing(_mapped(options, work, remaining))):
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
def _journal(options: RunOptions, output: Path | None, origin: Origin) -> Iterator[Journal | None]:
    is_device = output is not None and output.exists() and not (output.is_file() or output.is_dir())
    if output is None or output == Path("-") or is_device:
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
