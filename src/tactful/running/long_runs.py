"""Runs a command's work on each row: on all cores or on Ray, with a progress bar, and able to resume."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tactful.errors import TactfulError
from tactful.files.rows import Origin
from tactful.running.resuming import journaled, open_journal
from tactful.running.threads import map_in_order
from tactful.running.work import Item, Report, RunOptions, Work

Fraction = Callable[[], float | None]
# Takes the share that is done and whether to show it. Yields what to call after each row.
Progress = Callable[[Fraction, bool], AbstractContextManager[Callable[[], None]]]


def check_run_options(options: RunOptions, portable: bool) -> None:
    if options.ray_address and options.runner != "ray":
        raise TactfulError("--ray-address has no use without --runner ray. Add that, or drop it.")
    if options.runner == "ray" and not portable:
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
    extent: Fraction | int | None,
    report: Report,
    progress: Progress,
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
        with progress(fraction_done, extent is not None) as advance:
            for done, pair in enumerate(pairs, 1):  # noqa: B007
                yield pair
                advance()

    mapped = partial(_mapped, options, work)
    with open_journal(options, output, origin, report) as journal:
        pairs = journaled(options, work, counted(), journal, mapped, report) if journal else mapped(counted())
        with closing(pairs), closing(shown(pairs)) as results:
            yield results


def _mapped(options: RunOptions, work: Work[Item], items: Iterable[Item]) -> Generator[Any, None, None]:
    if options.runner == "ray":
        from tactful.running.ray_runner import map_on_ray

        return map_on_ray(work.function, items, work.job_of, options.workers, options.ray_address)
    if work.portable and (work.threads is None or options.workers):
        from tactful.running.processes import map_in_processes

        return map_in_processes(work.function, items, work.job_of, options.workers)
    threads = 1 if work.conversation_of or work.threads == 1 else options.workers or work.threads
    return map_in_order(lambda item: (item, work.function(work.job_of(item))), items, threads)
