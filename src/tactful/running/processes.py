"""Runs a function over a stream in several processes, for work that holds the GIL.

The workers are loky's: fresh interpreters that never import the caller's script, so a script needs no
`__main__` guard. They only ever help: what they fail to do, for whatever reason, this process does itself.
"""

import os
import pickle
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from itertools import islice
from threading import Thread
from typing import Any, TypeVar

from tactful.running.threads import map_in_order

Item = TypeVar("Item")
Job = TypeVar("Job")
Result = TypeVar("Result")

SECONDS_ALONE = 0.3  # A run that is shorter than this would end before a worker had started.
BUSY_SHARE = 0.3
_BATCH_SECONDS, _MAX_BATCH = 0.04, 200
_BATCHES_PER_WORKER = 3
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

_function: Callable[[Any], Any]  # what a worker runs


def map_in_processes(
    function: Callable[[Job], Result],
    items: Iterable[Item],
    job_of: Callable[[Item], Job],
    workers: int | None = None,
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with `function(job_of(item))`, in order. This process is one of the `workers`."""
    remaining = iter(items)
    count, busy, began = -1, 0.0, 0.0
    for item in remaining:
        job, before = job_of(item), time.perf_counter()
        result = function(job)
        count += 1
        # The first job also loads whatever the function needs.
        if count:
            busy += time.perf_counter() - before
        else:
            began = time.perf_counter()
        yield item, result
        # A slow pipe is no reason for more hands, and must not wait for a batch to fill.
        if workers != 1 and count and busy > max(SECONDS_ALONE, (time.perf_counter() - began) * BUSY_SHARE):
            break
    else:
        return
    from loky import cpu_count  # It heeds a container's share of the cores.

    workers = workers or cpu_count()
    if workers == 1:
        yield from ((item, function(job_of(item))) for item in remaining)
        return
    try:
        helpers = _Helpers(pickle.dumps(function), job, workers - 1)
    except (pickle.PicklingError, AttributeError, TypeError, OSError, NotImplementedError):
        yield from map_in_order(lambda item: (item, function(job_of(item))), remaining, workers)
        return
    with closing(helpers):
        size = max(1, min(_MAX_BATCH, round(_BATCH_SECONDS * count / busy)))
        yield from _share(function, iter(lambda: list(islice(remaining, size)), []), job_of, helpers)


def _share(
    function: Callable[[Job], Result],
    batches: Iterator[list[Item]],
    job_of: Callable[[Item], Job],
    helpers: "_Helpers",
) -> Iterator[tuple[Item, Result]]:
    """Keep the helpers supplied, then pass on what is finished, and only then take a batch ourselves."""
    pending: deque[tuple[list[Item], Future[list[Any]]]] = deque()
    most = (helpers.count + 1) * (_BATCHES_PER_WORKER + 1)
    while True:
        has_room = helpers.are_ready and sum(not each.done() for _, each in pending) < helpers.room
        oldest_is_done = bool(pending) and pending[0][1].done()
        if len(pending) < most and (has_room or not oldest_is_done) and (batch := next(batches, None)):
            jobs = [job_of(item) for item in batch]
            future = helpers.submit(jobs) if has_room else None
            if future is None:
                future = Future()
                future.set_result([function(job) for job in jobs])
            pending.append((batch, future))
        elif pending:
            batch, future = pending.popleft()
            # An error that is the job's own is raised again here.
            results = (function(job_of(item)) for item in batch) if future.exception() else future.result()
            yield from zip(batch, results, strict=True)
        else:
            return


class _Helpers:
    def __init__(self, recipe: bytes, first_job: Any, count: int) -> None:
        from loky import ProcessPoolExecutor

        self.count, self.room = count, count * _BATCHES_PER_WORKER
        start = (recipe, first_job, os.getpid())
        self._pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=start, env=_ONE_THREAD)
        self._started: Future[list[Any]] = self._pool.submit(_run, [])

    @property
    def are_ready(self) -> bool:
        """They get no real work until one has loaded the model."""
        return self._started.done()

    def submit(self, jobs: list[Any]) -> "Future[list[Any]] | None":
        """None once a worker has died."""
        with suppress(RuntimeError, OSError):
            future: Future[list[Any]] = self._pool.submit(_run, jobs)
            return future
        return None

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)


def _start_worker(recipe: bytes, first_job: Any, parent: int) -> None:
    global _function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        for descriptor in (1, 2):
            os.dup2(nowhere.fileno(), descriptor)
    if os.name == "posix":
        Thread(target=_end_with, args=(parent,), daemon=True).start()
    _function = pickle.loads(recipe)
    _function(first_job)


def _end_with(parent: int) -> None:
    """A worker of a killed process would wait for ever, with the model in its memory."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _run(jobs: list[Any]) -> list[Any]:
    return [_function(job) for job in jobs]
