"""Work runs in lanes by size, each with its own threads and queue, so that long work never holds up short."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from tactful.running.threads import usable_cores
from tactful.web.bodies import Messages

Item = TypeVar("Item")
Result = TypeVar("Result")

SHORT_CHARACTERS, MEDIUM_CHARACTERS = 1_000, 10_000
# Room for a short message with an inline reader and channel.
_SHORT_BODY_BYTES = 16_000
_CLIENT_GONE = 499


class Lane:
    """Used only from the event loop, so its count needs no lock."""

    def __init__(self, workers: int, places: int, drops_abandoned: bool = True) -> None:
        self.workers, self.places, self.taken = workers, places, 0
        self._drops_abandoned = drops_abandoned
        self._pool = ThreadPoolExecutor(workers)

    @asynccontextmanager
    async def place(self, request: Request) -> AsyncIterator["Lane"]:
        """Hold a place in the queue, or refuse at once. If the client leaves, waiting work is dropped."""
        if self.taken >= self.places:
            raise HTTPException(429, "The server's queue is full. Try again shortly.", {"Retry-After": "1"})
        self.taken += 1
        try:
            if self._drops_abandoned:
                async with _while_connected(request):
                    yield self
            else:
                yield self
        finally:
            self.taken -= 1

    async def run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._pool, work)

    async def map(self, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Only a few items are queued at a time, so requests take turns."""
        results: list[Any] = [None] * len(items)
        remaining, loop = enumerate(items), asyncio.get_running_loop()

        async def feed() -> None:
            for index, item in remaining:
                results[index] = await loop.run_in_executor(self._pool, function, item)

        # One more than there are threads, so that none waits for the event loop to hand it the next.
        feeders = [asyncio.create_task(feed()) for _ in range(min(len(items), self.workers + 1))]
        try:
            await asyncio.gather(*feeders)
        finally:
            for feeder in feeders:
                feeder.cancel()
        return results


class Lanes:
    def __init__(self) -> None:
        cores = max(2, usable_cores())
        # Watching a connection would cost a short message more than dropping it could save.
        # The spare thread uses the core that is left idle while another waits for the GIL.
        self.short = Lane(cores + 1, places=256, drops_abandoned=False)
        self.medium = Lane(cores, places=64)
        self.long = Lane(max(2, cores // 2), places=8)
        # Rewording a sentence takes as long as scoring a hundred, so no score waits behind a rewrite.
        self.short_rewrites = Lane(cores + 1, places=256)
        self.medium_rewrites = Lane(cores, places=64)
        self.long_rewrites = Lane(max(2, cores // 2), places=8)
        self.files = Lane(cores, places=2)

    async def choose(self, request: Request, body: Messages, rewrites: bool = False) -> Lane:
        texts = body.to_read()
        longest = max(map(len, texts), default=0)
        if max(longest, body.overhead()) > MEDIUM_CHARACTERS:
            return self.long_rewrites if rewrites else self.long
        if len(texts) == 1 and longest <= SHORT_CHARACTERS and len(await request.body()) <= _SHORT_BODY_BYTES:
            return self.short_rewrites if rewrites else self.short
        return self.medium_rewrites if rewrites else self.medium


@asynccontextmanager
async def _while_connected(request: Request) -> AsyncIterator[None]:
    async def watch(deadline: asyncio.Timeout) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        deadline.reschedule(0)

    try:
        async with asyncio.timeout(None) as deadline:
            watcher = asyncio.create_task(watch(deadline))
            try:
                yield
            finally:
                watcher.cancel()
    except TimeoutError:
        raise HTTPException(_CLIENT_GONE, "The client closed the connection.") from None
