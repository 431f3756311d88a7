"""Loads `tactful serve` on loopback, and sets its throughput beside the library's on the same messages.

    python -m benchmarks.server [--seconds 60]

A full run is saved, and written into docs/research/speed.md. A shorter one is only printed.
"""

import argparse
import asyncio
import json
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path

import psutil

import tactful
from benchmarks.record import record
from benchmarks.samples import real_messages
from tactful.text.message import MAX_CHARACTERS

CLIENTS, SECONDS, TURNS, MESSAGES, SEED = 32, 60, 15, 8000, 0
LIBRARY = {"score": tactful.score_many, "rewrite": tactful.rewrite_many}
PAGE = Path(__file__).parent.parent / "docs/research/speed.md"
OPENING, CLOSING = "<!-- Written by `python -m benchmarks.server`. -->\n", "<!-- End of the figures. -->"


@dataclass
class Load:
    latencies: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)


class Client:
    """Bare HTTP on one kept connection. A full client would take a good share of the server's cores."""

    def __init__(self, port: int, load: Load) -> None:
        self._port, self._load, self._streams = port, load, None

    async def post(self, route: str, text: str) -> None:
        body, started = json.dumps({"text": text}).encode(), time.perf_counter()
        head = f"POST /v1/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        try:
            reader, writer = self._streams = self._streams or await asyncio.open_connection(
                "127.0.0.1", self._port
            )
            writer.write(head.encode() + body)
            reply = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", reply)[1]))
            status = int(reply.split()[1])
        except (OSError, EOFError):
            status, self._streams = 0, None
        self._load.statuses[status] += 1
        self._load.latencies.append(time.perf_counter() - started)


@contextmanager
def running_server() -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "tactful", "serve", "--port", "0"]
    environment = {**os.environ, "TACTFUL_TOKEN": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield int(re.search(r":(\d+)", server.stdout.readline())[1]), psutil.Process(server.pid)
        finally:
            server.terminate()


async def under_load(port: int, server: psutil.Process, route: str, texts: list[str], seconds: float) -> dict:
    load, remaining, started = Load(), cycle(texts), time.perf_counter()
    cpu = sum(server.cpu_times()[:2])

    async def keep_asking() -> None:
        client = Client(port, load)
        while time.perf_counter() < started + seconds:
            await client.post(route, next(remaining))

    clients = asyncio.gather(*(keep_asking() for _ in range(CLIENTS)))
    megabytes = []
    for _ in range(4):
        await asyncio.sleep(seconds / 4)
        megabytes.append(round(server.memory_info().rss / 1e6))
    await clients
    requests = load.statuses.total()
    return {
        "requests": requests,
        "errors": requests - load.statuses[200],
        "per_second": load.statuses[200] / (time.perf_counter() - started),
        "cpu_ms": 1000 * (sum(server.cpu_times()[:2]) - cpu) / requests,
        **_latency(load),
        "megabytes_by_quarter": megabytes,
    }


def beside_the_library(
    port: int, server: psutil.Process, route: str, texts: list[str], seconds: float
) -> dict:
    """The server, then the library's batch call on the same messages. Short turns cancel any drift."""
    list(LIBRARY[route](texts[-2:]))  # Loading the encoder is not timed.
    done, serving, calling = 0, 0.0, 0.0
    for _ in range(TURNS):
        fresh = texts[done % len(texts) :] + texts[: done % len(texts)]
        served = asyncio.run(under_load(port, server, route, fresh, seconds / TURNS))
        serving += served["requests"] / served["per_second"]
        started = time.perf_counter()
        done += sum(1 for _ in LIBRARY[route](islice(cycle(fresh), served["requests"])))
        calling += time.perf_counter() - started
    return {
        "server_per_second": done / serving,
        "library_per_second": done / calling,
        "share_of_library": calling / serving,
    }


async def beside_a_long_message(port: int, texts: list[str], characters: int) -> dict:
    """Short rewrites, one after another, while the longest message is rewritten. Then as many alone."""
    beside, alone, long = Load(), Load(), Load()
    orders = " ".join(
        f"Send me report {n} by 5pm. You need to fix its totals." for n in range(characters // 40)
    )
    slow = asyncio.create_task(Client(port, long).post("rewrite", orders[:characters]))
    short = cycle(text for text in texts if len(text) < 200)
    for load, goes_on in ((beside, lambda n: not slow.done()), (alone, lambda n: n < len(beside.latencies))):
        client = Client(port, load)
        for number in count():
            if not goes_on(number):
                break
            await client.post("rewrite", next(short))
    statuses = beside.statuses + alone.statuses + long.statuses
    return {
        "characters": characters,
        "seconds": long.latencies[0],
        "errors": statuses.total() - statuses[200],
        "alone": _latency(alone),
        "beside": _latency(beside),
    }


def _latency(load: Load) -> dict:
    ordered = sorted(load.latencies)
    return {
        "median_ms": 1000 * statistics.median(ordered),
        "p99_ms": 1000 * ordered[len(ordered) * 99 // 100],
    }


def as_markdown(figures: dict) -> str:
    lines = [
        "| Route | Requests | Errors | A second | The library | Share | Median, 99th percentile "
        "| Memory by quarter |",
        "|---|---|---|---|---|---|---|---|",
    ]
    for route in LIBRARY:
        row, turns = figures[route], figures[route]["in_turns"]
        lines.append(
            f"| `/v1/{route}` | {row['requests']:,} | {row['errors']} | {turns['server_per_second']:.0f} "
            f"| {turns['library_per_second']:.0f} | {turns['share_of_library']:.0%} "
            f"| {row['median_ms']:.0f}, {row['p99_ms']:.0f} ms "
            f"| {', '.join(map(str, row['megabytes_by_quarter']))} MB |"
        )
    long = figures["long_message"]
    return "\n".join(lines) + (
        f"\n\nA message of {long['characters']:,} characters took {long['seconds']:.1f} s to rewrite. "
        f"Meanwhile short rewrites took a median of {long['beside']['median_ms']:.0f} ms\n(99th percentile "
        f"{long['beside']['p99_ms']:.0f}), against {long['alone']['median_ms']:.0f} ms "
        f"({long['alone']['p99_ms']:.0f}) alone. The machine had {os.cpu_count()} cores.\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=SECONDS)
    seconds = parser.parse_args().seconds
    texts = real_messages(MESSAGES, SEED)
    random.Random(SEED).shuffle(texts)
    figures = {}
    with running_server() as (port, server):
        for route in LIBRARY:
            served = asyncio.run(under_load(port, server, route, texts, seconds))
            figures[route] = served | {"in_turns": beside_the_library(port, server, route, texts, seconds)}
        characters = int(MAX_CHARACTERS * min(1, max(0.15, seconds / SECONDS)))
        figures["long_message"] = asyncio.run(beside_a_long_message(port, texts, characters))
    if seconds != SECONDS:
        print(json.dumps(figures, indent=2), as_markdown(figures), sep="\n")
        return
    record("server", figures, clients=CLIENTS, seconds=SECONDS, messages=MESSAGES, seed=SEED)
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(OPENING)
    PAGE.write_text(before + OPENING + as_markdown(figures) + rest[rest.index(CLOSING) :], encoding="utf-8")


if __name__ == "__main__":
    main()
