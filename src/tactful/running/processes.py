"""Runs a function over a stream in several processes, for work that holds the GIL.

The workers are fresh interpreters that never import the caller's script, so a script needs no `__main__`
guard. They only ever help: what a worker fails to do, for whatever reason, this process does itself.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from itertools import islice
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from tactful.running.threads import map_in_order, usable_cores

Item = TypeVar("Item")
Job = TypeVar("Job")
Result = TypeVar("Result")

SECONDS_ALONE = 0.3  # A run that is shorter than this would end before a worker had started.
BUSY_SHARE = 0.3
_BATCH_SECONDS, _MAX_BATCH = 0.04, 200
_BATCHES_PER_WORKER = 3
_START = "import sys; sys.path[:] = sys.argv[1:]; from tactful.running.processes import serve; serve()"
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def map_in_processes(
    function: Callable[[Job], Result],
    items: Iterable[Item],
    job_of: Callable[[Item], Job],
    workers: int | None = None,
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with `function(job_of(item))`, in order. This process is one of the `workers`."""
    workers, remaining = workers or usable_cores(), iter(items)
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
        if workers > 1 and count and busy > max(SECONDS_ALONE, (time.perf_counter() - began) * BUSY_SHARE):
            break
    else:
        return
    with ExitStack() as stack:
        try:
            recipe = pickle.dumps(function)
            helpers = [stack.enter_context(closing(_Worker(recipe, job))) for _ in range(workers - 1)]
        except (pickle.PicklingError, AttributeError, TypeError, OSError):
            stack.close()
            yield from map_in_order(lambda item: (item, function(job_of(item))), remaining, workers)
            return
        size = max(1, min(_MAX_BATCH, round(_BATCH_SECONDS * count / busy)))
        yield from _share(function, iter(lambda: list(islice(remaining, size)), []), job_of, helpers)


def _share(
    function: Callable[[Job], Result],
    batches: Iterator[list[Item]],
    job_of: Callable[[Item], Job],
    helpers: "list[_Worker]",
) -> Iterator[tuple[Item, Result]]:
    """Keep the helpers supplied, then pass on what is finished, and only then take a batch ourselves."""
    pending: deque[tuple[list[Item], Future[list[Any] | None]]] = deque()
    most = (len(helpers) + 1) * (_BATCHES_PER_WORKER + 1)
    while True:
        helper = next((each for each in helpers if each.has_room), None)
        oldest_is_done = bool(pending) and pending[0][1].done()
        if len(pending) < most and (helper or not oldest_is_done) and (batch := next(batches, None)):
            jobs = [job_of(item) for item in batch]
            future: Future[list[Any] | None] = helper.submit(jobs) if helper else Future()
            if not helper:
                future.set_result([function(job) for job in jobs])
            pending.append((batch, future))
        elif pending:
            batch, future = pending.popleft()
            yield from zip(batch, future.result() or (function(job_of(item)) for item in batch), strict=True)
        else:
            return


class _Worker:
    def __init__(self, recipe: bytes, first_job: Any) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD,
            start_new_session=True,  # Ctrl-C is ours to handle. A worker ends when its input does.
            pipesize=1 << 18,
        )
        self._to_send: SimpleQueue[bytes | None] = SimpleQueue()
        self._to_receive: SimpleQueue[Future[list[Any] | None] | None] = SimpleQueue()
        self._sent = self._received = 0
        self._failed = False
        self._to_send.put(recipe)
        # It gets no real work until it has loaded the model.
        self.submit([first_job])
        for target in (self._send, self._receive):
            Thread(target=target, daemon=True).start()

    @property
    def has_room(self) -> bool:
        return self._received > 0 and not self._failed and self._sent - self._received < _BATCHES_PER_WORKER

    def submit(self, jobs: list[Any]) -> "Future[list[Any] | None]":
        """The results, or None if the worker fails."""
        future: Future[list[Any] | None] = Future()
        self._sent += 1
        self._to_send.put(pickle.dumps(jobs))
        self._to_receive.put(future)
        return future

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._to_send.put(None)
        self._to_receive.put(None)

    def _send(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as stream:
            for message in iter(self._to_send.get, None):
                stream.write(message)
                stream.flush()

    def _receive(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            for future in iter(self._to_receive.get, None):
                try:
                    results = None if self._failed else pickle.load(stream)
                except Exception:  # A message that was cut short can fail in any way.
                    results, self._failed = None, True
                self._received += 1
                future.set_result(results)


def serve() -> None:
    """A worker's whole life. Any error ends it, and the same job then raises that error in the parent."""
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        function = pickle.load(sys.stdin.buffer)
        while True:
            answers.write(pickle.dumps([function(job) for job in pickle.load(sys.stdin.buffer)]))
            answers.flush()
