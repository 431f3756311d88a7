"""Peak memory of a run that reads and writes each format, at 10,000 and 100,000 rows. Linux only."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.record import record
from tactful.files.tables import write_table

SIZES = (10_000, 100_000)
FILES = {"jsonl.gz": "jsonl", "csv": "csv", "parquet": "parquet", "corpus": "convokit"}
COLUMNS = ("id", "text", "note")


def rows(count: int) -> Iterator[list[str]]:
    """Short messages keep the run short. The note gives a row the weight of a real ticket."""
    for number in range(count):
        yield [f"{number:07}", f"Fix {number}", f"{number * 7919:x} " * 30]


def make(path: Path, format: str, count: int) -> None:
    with write_table(path, format) as writer:
        for cells in rows(count):
            writer.write(dict(zip(COLUMNS, cells, strict=True)))


def peak_megabytes(*arguments: str | Path) -> float:
    """The child reads its own peak, since the one that `wait4` gives starts from its parent's size."""
    script = (
        "import atexit, tactful.cli\n"
        "atexit.register(lambda: print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]))\n"
        "tactful.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", script, *arguments], stdout=subprocess.PIPE, check=True)
    return int(done.stdout) / 1000


def main() -> None:
    figures = {}
    for name, format in FILES.items():
        peaks = []
        for count in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                source, output = (Path(folder, f"{side}.{name}") for side in ("in", "out"))
                make(source, format, count)
                options = ["--only", "strategies", "--workers", "1", "--format", format]
                peaks.append(peak_megabytes("score", *options, "-i", source, "-o", output))
        figures[name] = {"megabytes": dict(zip(SIZES, peaks, strict=True)), "growth": peaks[1] / peaks[0] - 1}
        print(name, figures[name], file=sys.stderr)
    record("files", figures, command="score --only strategies --workers 1")


if __name__ == "__main__":
    main()
