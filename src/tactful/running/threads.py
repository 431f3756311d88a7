"""Runs a function over a stream on this machine's cores."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_WAITING_PER_WORKER = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int | None = None
) -> Generator[Result, None, None]:
    """Like `map`, on threads, reading only a little ahead. Give work that holds the GIL one worker."""
    workers = workers or usable_cores()
    remaining = iter(items)
    # The first item runs alone, so that whatever it loads is loaded once.
    yield from map(function, remaining if workers == 1 else islice(remaining, 1))
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for item in remaining:
            pending.append(pool.submit(function, item))
            while pending and (pending[0].done() or len(pending) >= workers * _WAITING_PER_WORKER):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
