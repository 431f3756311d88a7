"""Measures speed and memory beside the peers, for docs/research/speed.md. Use an idle machine."""

import argparse
import importlib.metadata
import json
import platform
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import convokit_judge
from benchmarks.record import RESULTS, record
from benchmarks.speed import table
from benchmarks.speed.rows import SEED, Bench
from tactful.running.threads import usable_cores

ROWS = ("strategies", "score", "rewrite", "planner", "start", "memory")
_SAVED = RESULTS / "speed.json"
_PACKAGES = ("onnxruntime", "torch", "transformers", "pulp")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"some of: {', '.join(ROWS)}; the others keep their figures")
    parser.add_argument(
        "--scale", type=float, default=1, help="a trial on this share of the messages, not saved"
    )
    parser.add_argument(
        "--new-every", type=int, default=10, help="for memory: a new request in 1 row of this many"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row '{min(unknown)}'")
    measured = {}
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.scale, arguments.new_every)
        for row in arguments.rows or ROWS:
            began = time.perf_counter()
            measured[row] = getattr(bench, row)() | {"machine": _machine()}
            print(f"Measured {row} in {time.perf_counter() - began:.0f} s.", file=sys.stderr)
            if arguments.scale == 1:
                _save(measured)
    print(table.render(measured))


def _save(measured: dict) -> None:
    versions = [f"{name}=={importlib.metadata.version(name)}" for name in _PACKAGES]
    record("speed", _saved() | measured, seed=SEED, packages=[convokit_judge.CONVOKIT, *versions])
    table.write(_saved())


def _saved() -> dict:
    return json.loads(_SAVED.read_bytes())["figures"] if _SAVED.exists() else {}


def _machine() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", details.read_text()) if details.exists() else None
    processor = named[1] if named else platform.processor() or platform.machine()
    return f"{processor}, {usable_cores()} cores, {platform.system()}, Python {platform.python_version()}"


if __name__ == "__main__":
    main()
