"""Reruns the manual's examples, and writes their output and the command reference in place.

    python docs/refresh.py [PAGE ...]

A `console` block is a transcript. Its commands run in order, in a copy of docs/examples, and show what
they write to a pipe. After a line `<!-- terminal -->`, they show what a person sees in a terminal.
An output that ends in a line `...` is cut at that line.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import typer.main

from tactful.cli import build_app

DOCS = Path(__file__).resolve().parent
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
COMMANDS = DOCS / "generated/commands.md"
TRANSCRIPT = re.compile(r"(?ms)^(<!-- terminal -->\n)?```console\n(.*?)^```$")
TACTFUL = [sys.executable, "-m", "tactful"]
SERVER = "localhost:8000"


def with_transcripts(page: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(DOCS / "examples", folder, dirs_exist_ok=True)

        def rerun(block: re.Match[str]) -> str:
            shown = ""
            for step in re.split(r"(?m)^\$ ", block[2])[1:]:
                command, *old = step.splitlines()
                new = _output(command, folder, bool(block[1])).splitlines()
                if old[-1:] == ["..."]:
                    new[len(old) - 1 :] = ["..."]
                shown += "".join(f"{line.rstrip()}\n" for line in [f"$ {command}", *new])
            return f"{block[1] or ''}```console\n{shown}```"

        return TRANSCRIPT.sub(rerun, page)


def _output(line: str, folder: str, in_terminal: bool) -> str:
    program, *arguments = shlex.split(line)
    if program == "curl":
        with _server(folder) as address:
            return _run(["curl", "-s", *(each.replace(SERVER, address) for each in arguments)], folder)
    return _run([*(TACTFUL if program == "tactful" else [program]), *arguments], folder, in_terminal)


def _run(command: list[str], folder: str, in_terminal: bool = False) -> str:
    reading, writing = os.openpty() if in_terminal else os.pipe()
    settings = os.environ | {"COLUMNS": "100", "TERM": "xterm", "PYTHONUTF8": "1"}
    with subprocess.Popen(command, cwd=folder, env=settings, stdout=writing, stderr=subprocess.PIPE) as run:
        os.close(writing)
        written = b""
        with os.fdopen(reading, "rb", 0) as screen, suppress(OSError):  # A terminal ends in an error.
            while chunk := screen.read(4096):
                written += chunk
        written += run.stderr.read()
    text = re.sub(r"\x1b\[[\d;]*m", "", written.decode())
    if run.returncode not in (0, 1) or "Traceback" in text:  # `check` exits with 1 on a finding.
        raise RuntimeError(f"{shlex.join(command)} failed:\n{text}")
    return text.rstrip()


@contextmanager
def _server(folder: str) -> Iterator[str]:
    with subprocess.Popen([*TACTFUL, "serve", "--port", "0"], cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://([\d.:]+)", server.stdout.readline().decode())[1]
        finally:
            server.terminate()


def with_python_examples(page: str) -> str:
    lines = page.splitlines(keepends=True)
    changed = []

    class Recorder(doctest.DocTestRunner):
        def report_failure(self, out, test, example, got):
            changed.append((example, got))

        def report_unexpected_exception(self, out, test, example, exc_info):
            raise exc_info[1]

    Recorder().run(doctest.DocTestParser().get_doctest(page, {}, "page", None, 0))
    for example, got in reversed(changed):
        start = example.lineno + example.source.count("\n")
        lines[start : start + example.want.count("\n")] = [textwrap.indent(got, " " * example.indent)]
    return "".join(lines)


def commands(group=None, prefix: str = "tactful") -> Iterator[tuple]:
    group = group or typer.main.get_command(build_app())
    for name, command in sorted(group.commands.items()):
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def command_reference() -> str:
    """Every command's help. An option that many commands share is explained once."""
    listed = [(name, command, list(map(_option, command.params))) for name, command in commands()]
    uses = Counter(option for *_, options in listed for option in options)
    shared = [option for option, count in uses.items() if count >= 4]
    parts = [
        "# Every command and option",
        "This is what `--help` prints, gathered by `python docs/refresh.py`.",
        "## Shared options",
        _table(shared),
    ]
    for name, command, options in listed:
        parts += [f"## `{name}`", " ".join(command.help.split())]
        if own := [option for option in options if option not in shared]:
            parts.append(_table(own))
        if also := [flags for flags, meaning in options if (flags, meaning) in shared]:
            parts.append(f"[Shared](#shared-options): {', '.join(also)}.")
    return "\n\n".join(parts) + "\n"


def _option(parameter) -> tuple[str, str]:
    flags = ", ".join(parameter.opts) if parameter.opts[0].startswith("-") else parameter.name.upper()
    return f"`{flags}`", parameter.help + (f" Default: {parameter.default}." if parameter.default else "")


def _table(options: list[tuple[str, str]]) -> str:
    return "\n".join(["| Option | Meaning |", "|---|---|", *(f"| {' | '.join(row)} |" for row in options)])


if __name__ == "__main__":
    COMMANDS.write_text(command_reference(), encoding="utf-8")
    for path in map(Path, sys.argv[1:] or PAGES):
        before = path.read_text(encoding="utf-8")
        if (after := with_python_examples(with_transcripts(before))) != before:
            path.write_text(after, encoding="utf-8")
            print(f"Rewrote {path.name}. Check that its prose still fits.")
