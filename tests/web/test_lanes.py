import asyncio
import threading
from contextlib import asynccontextmanager

import httpx
import pytest
from fastapi import HTTPException, Request

from tactful.web.access import Access
from tactful.web.app import build_app
from tactful.web.lanes import MEDIUM_CHARACTERS, Lane, Lanes
from tactful.web.shelves import Shelves

LONG = {"text": "word " * MEDIUM_CHARACTERS, "only": "strategies"}


@asynccontextmanager
async def busy(lane):
    """Every thread of the lane is at work until the block ends."""
    release = threading.Event()
    work = [asyncio.create_task(lane.run(release.wait)) for _ in range(lane.workers)]
    await asyncio.sleep(0)
    try:
        yield
    finally:
        release.set()
        await asyncio.gather(*work)


def test_long_work_stalls_no_other_and_a_full_queue_refuses():
    async def scenario():
        lanes = Lanes()
        lanes.long = Lane(workers=1, places=1)
        transport = httpx.ASGITransport(build_app(Shelves.load(), Access(), lanes))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            async with busy(lanes.long):
                waiting = asyncio.create_task(client.post("/v1/score", json=LONG))
                while not lanes.long.taken:
                    await asyncio.sleep(0)
                refused = await client.post("/v1/score", json=LONG)
                assert refused.status_code == 429 and refused.headers["retry-after"] == "1"
                assert (await client.post("/v1/score", json={"texts": ["Hi", "Bye"]})).is_success
                async with busy(lanes.medium):
                    assert (await client.post("/v1/rewrite", json={"text": "Send it."})).is_success
                async with busy(lanes.short_rewrites), busy(lanes.medium_rewrites):
                    for text in ("Hi", "word " * 300):
                        assert (await client.post("/v1/score", json={"text": text})).is_success
                assert not waiting.done()
            assert (await waiting).is_success and lanes.long.taken == 0

    asyncio.run(asyncio.wait_for(scenario(), 120))


@pytest.mark.parametrize(
    ("route", "options", "is_long"),
    [
        ("restyle", {"style": "match", "like": ["word " * 20] * 101}, True),
        ("rewrite", {"domain": {"terms": [f"Acme {n}" for n in range(MEDIUM_CHARACTERS + 1)]}}, True),
        ("rewrite", {"history": ["word " * 700] * 3}, True),
        ("rewrite", {"history": ["word " * 40] * 100, "domain": {"terms": ["Acme kit"] * 2000}}, False),
    ],
    ids=["like", "domain", "history", "a usual bot"],
)
def test_costly_options_wait_with_the_long_messages(route, options, is_long):
    async def scenario():
        lanes = Lanes()
        lanes.long = lanes.long_rewrites = Lane(workers=1, places=0)
        transport = httpx.ASGITransport(build_app(Shelves.load(), Access(), lanes))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.post(f"/v1/{route}", json={"text": "Send it.", **options})

    assert asyncio.run(scenario()).status_code == (429 if is_long else 200)


def test_a_batch_takes_turns_with_other_requests():
    async def scenario():
        lane, done = Lane(workers=1, places=2), []
        await asyncio.gather(lane.map(done.append, range(20)), lane.map(done.append, ["other"]))
        assert done.index("other") < 5

    asyncio.run(scenario())


def test_work_is_dropped_when_its_client_leaves():
    async def gone():
        return {"type": "http.disconnect"}

    async def scenario():
        lane, done = Lane(workers=1, places=1), []
        async with busy(lane):
            with pytest.raises(HTTPException):
                async with lane.place(Request({"type": "http"}, gone)):
                    await lane.map(done.append, range(20))
            await asyncio.sleep(0)
        await lane.run(lambda: done.append("next"))
        assert done == ["next"] and lane.taken == 0

    asyncio.run(asyncio.wait_for(scenario(), 120))
