import json
import os
import resource
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
import typer

from tactful.cli.messages import run_messages
from tactful.cli.options import MessageOptions, Runner, RunOptions
from tactful.errors import FatalError, TactfulError
from tactful.running.journal import Journal

TACTFUL = [sys.executable, "-m", "tactful"]
STRATEGIES = [*TACTFUL, "score", "--only", "strategies"]
ROWS = [
    {"id": f"{n:03}", "talk": "abc"[n % 2 if n < 6 else 0], "text": f"please fix bug {n}"} for n in range(12)
]
ROWS[2] = {"id": "no text"}
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


@dataclass(frozen=True)
class Echo:
    text: str
    warnings = ()

    def to_record(self):
        return {"echo": self.text, "span": (0, 0.5)}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_text(LINES)


def echo(output, stop_at=None, stop=KeyboardInterrupt, group=None, input="in.jsonl", format=None, **run):
    """Runs a command that joins each message to those of its conversation. Returns the ones that it saw."""
    seen, said = [], {}

    def process(text, talk=None, prompt=None):
        if text.endswith(f" {stop_at}"):
            raise stop("Stopped.")
        seen.append(int(text.split()[-1]))
        said[talk] = text + (said.get(talk, "") if talk else "")
        return Echo(said[talk])

    options = MessageOptions(input=Path(input), output=Path(output), format=format, run=RunOptions(**run))
    with pytest.raises(typer.Exit):  # for the one bad row
        run_messages(options, process, view=str, plain=lambda result: result.text, workers=1, group=group)
    return seen


def stopped(output, stop_at=7, **options):
    with pytest.raises(KeyboardInterrupt):
        echo(output, stop_at, **options)


def content(path):
    return {
        file.name: file.read_bytes()
        for file in ([Path(path)] if Path(path).is_file() else Path(path).iterdir())
    }


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(
    ("name", "format"),
    [
        *((name, None) for name in ("a.jsonl", "a.json", "a.csv.gz", "a.txt", "a.xlsx")),
        ("a", "convokit"),
        pytest.param("a.parquet", None, marks=pytest.mark.needs_module("pyarrow")),
    ],
)
def test_a_run_stopped_twice_ends_with_the_same_bytes(name, format):
    Path("whole").mkdir()
    echo(f"whole/{name}", format=format)
    stopped(name, 4, format=format)
    stopped(name, 9, format=format, resume=True)
    assert names() == [f".{name}.resume", "in.jsonl", "whole"]
    assert echo(name, format=format, resume=True) == [9, 10, 11]
    assert content(name) == content(f"whole/{name}")
    assert names() == [name, "in.jsonl", "whole"]


def test_a_result_that_was_cut_short_is_made_again():
    echo("whole.jsonl")
    stopped("a.jsonl")
    os.truncate(".a.jsonl.resume", Path(".a.jsonl.resume").stat().st_size - 1)
    stopped("a.jsonl", 9, resume=True)
    assert echo("a.jsonl", resume=True) == [9, 10, 11]
    assert Path("a.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_only_the_conversations_that_go_on_are_shown_again():
    echo("whole.jsonl", group="talk")
    stopped("a.jsonl", group="talk")
    assert echo("a.jsonl", group="talk", resume=True) == [0, 4, 6, 7, 8, 9, 10, 11]
    assert Path("a.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_the_input_is_whole_until_it_is_replaced():
    echo("whole.jsonl")
    stopped("in.jsonl")
    assert Path("in.jsonl").read_text() == LINES
    echo("in.jsonl", resume=True)
    assert Path("in.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_a_table_is_not_replaced_by_plain_text():
    with pytest.raises(TactfulError, match="would lose its columns"):
        echo("in.jsonl", format="text")
    assert names() == ["in.jsonl"]


@pytest.mark.parametrize(
    ("file", "to", "named"),
    [("in.jsonl", "polite", "the input"), ("me.json", "polite", "--reader"), (None, "direct", "--to")],
)
def test_resume_refuses_after_a_change_and_keeps_the_results(file, to, named):
    Path("me.json").write_text("{}")
    stopped("a.csv", settings={"--reader": "me.json", "--to": "polite"})
    kept = content(".a.csv.resume")
    if file:
        Path(file).write_text(Path(file).read_text() + "\n")
    with pytest.raises(TactfulError, match=f"{named} has changed"):
        echo("a.csv", resume=True, settings={"--reader": "me.json", "--to": to})
    assert content(".a.csv.resume") == kept and not Path("a.csv").exists()


def test_without_resume_a_run_starts_anew_and_says_so(capsys):
    stopped("a.csv")
    assert "Stopped after 7 rows" in capsys.readouterr().err
    assert len(echo("a.csv")) == len(echo("b.csv", resume=True)) == 11
    assert "could have gone on" in capsys.readouterr().err


def test_a_service_that_fails_leaves_a_run_that_can_go_on():
    with pytest.raises(FatalError, match="--resume"):
        echo("a.csv", 7, FatalError)
    assert echo("a.csv", resume=True)[0] == 7


def test_two_runs_cannot_write_one_file():
    journal = Journal(Path("a.csv"), {})
    with pytest.raises(TactfulError, match="Another run"):
        echo("a.csv")
    journal.close(keep=False)


@pytest.mark.parametrize(
    ("output", "run", "cause"),
    [
        ("-", {"resume": True}, "Name it with -o"),
        ("a.csv", {"ray_address": "auto"}, "no use without"),
        ("a.csv", {"runner": Runner.ray}, "is for score"),
    ],
)
def test_options_that_cannot_work(output, run, cause):
    with pytest.raises(TactfulError, match=cause):
        echo(output, **run)


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_signal_and_then_resume(number, status):
    command, lines = [*STRATEGIES, "-o", "a.jsonl", "--input-format", "lines"], b"Thanks\nFix it\nSorry\n"
    journal = Path(".a.jsonl.resume")
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background shell ignores it.
    ) as run:
        run.stdin.write(lines[:14])
        run.stdin.flush()
        while run.poll() is None and not (journal.exists() and journal.read_bytes().count(b"\n") == 3):
            time.sleep(0.05)
        run.send_signal(number)
        assert run.wait() == status and b"Traceback" not in run.stderr.read()
    assert not Path("a.jsonl").exists()
    if number == signal.SIGKILL:
        other = subprocess.run([*command, "--resume"], input=b"Thanks\nNo\n", capture_output=True)
        assert b"the input has changed" in other.stderr
    assert b"after 2 rows" in subprocess.run([*command, "--resume"], input=lines, capture_output=True).stderr
    found = [json.loads(line)["strategies"] for line in Path("a.jsonl").read_text().splitlines()]
    assert found == [["Gratitude"], ["Command"], ["Apology"]]
    assert names() == ["a.jsonl", "in.jsonl"]


def test_a_full_disk_leaves_the_input_and_a_run_that_can_go_on():
    Path("in.csv").write_text(before := "text\n" + "Please fix it. Thanks!\n" * 100)
    command = [*STRATEGIES, "-i", "in.csv", "-o", "in.csv"]
    full = subprocess.run(
        command,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
    )
    assert full.returncode == 2 and full.stderr.count(b"\n") == 1 and b"--resume" in full.stderr
    assert Path("in.csv").read_text() == before and names() == [".in.csv.resume", "in.csv", "in.jsonl"]
    subprocess.run([*command, "--resume"], check=True, capture_output=True)
    assert Path("in.csv").read_text().count("Gratitude") == 200


@pytest.mark.parametrize("arguments", [["--help"], ["show", "reader", "average"], [*STRATEGIES[3:], "Hi"]])
def test_a_closed_pipe_and_a_full_standard_output_end_cleanly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as closed:
        done = subprocess.run([*TACTFUL, *arguments], stdout=closed, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")
    if Path("/dev/full").exists():
        with Path("/dev/full").open("w") as full:
            done = subprocess.run([*TACTFUL, *arguments], stdout=full, stderr=subprocess.PIPE)
        assert done.returncode == 2 and done.stderr.startswith(b"tactful: Cannot write the output")
        assert done.stderr.count(b"\n") == 1
