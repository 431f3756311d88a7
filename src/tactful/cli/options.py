"""Options that several commands share, so that each is spelled and explained once."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

Text = Annotated[
    str | None,
    typer.Argument(help="The message. Without it or -i, standard input is read.", metavar="[TEXT]"),
]
InputFile = Annotated[
    Path | None,
    typer.Option(
        "--input",
        "-i",
        metavar="FILE",
        help="Read text, CSV, JSON, xlsx (FILE#SHEET), Parquet, Rasa YAML, mail, a chat export or a folder.",
    ),
]
OutputFile = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here. The suffix chooses the format."),
]
Column = Annotated[
    str | None,
    typer.Option(
        "--column", metavar="NAME", help="The column of messages. By default 'text', or the obvious one."
    ),
]
OutputFormat = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help="Write text, jsonl, json, csv, tsv, xlsx, parquet, rasa or convokit.",
    ),
]
InputFormat = Annotated[
    str | None,
    typer.Option(
        "--input-format",
        metavar="FORMAT",
        help="Read text (one message), lines, eml, mbox, whatsapp, slack, or a format that --format takes.",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252."
    ),
]
ReadAll = Annotated[
    bool,
    typer.Option("--read-all", help="Read quotes, earlier mail and signatures too."),
]
ExactCsv = Annotated[
    bool,
    typer.Option("--exact-csv", help="Do not put ' before a cell that a spreadsheet would run as a formula."),
]
Style = Annotated[
    str | None,
    typer.Option(
        "--style",
        metavar="NAME|FILE",
        help="support, code-review, formal-letters or a .toml file. By default, the nearest [style].",
    ),
]


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


class Runner(StrEnum):
    local = "local"
    ray = "ray"


@dataclass(frozen=True, slots=True)
class RunOptions:
    """How a long run is carried out. None of it changes the results."""

    resume: Annotated[bool, typer.Option("--resume", help="Go on with a run that was stopped.")] = False
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=4096, help="Use N cores. By default, all.", show_default=False),
    ] = None
    runner: Annotated[Runner, typer.Option(help="Run on this machine's cores, or on Ray Data.")] = (
        Runner.local
    )
    ray_address: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Join this Ray cluster: auto, or HOST:PORT. By default, start a local Ray.",
        ),
    ] = None
    # The command's other options, which a resumed run must share with the stopped one.
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class MessageOptions:
    """Where a command's messages come from, and where its results go."""

    text: Text = None
    input: InputFile = None
    output: OutputFile = None
    column: Column = None
    format: OutputFormat = None
    input_format: InputFormat = None
    encoding: Encoding = None
    exact_csv: ExactCsv = False
    date_order: Annotated[
        DateOrder | None,
        typer.Option(help="Whether a date such as 04/03/2025 has the day or the month first."),
    ] = None
    run: RunOptions = field(default_factory=RunOptions)

    @property
    def wants_html(self) -> bool:
        return (self.format or (self.output.suffix[1:] if self.output else "")).lower() in ("html", "htm")


def takes_messages(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every field of MessageOptions as an option. It gets them as its first argument."""
    *shared, _ = inspect.signature(MessageOptions).parameters.values()
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command)
    def with_messages(run: RunOptions, **given: Any) -> None:
        command(MessageOptions(**{each.name: given.pop(each.name) for each in shared}, run=run), **given)

    return _with_run_options(with_messages, [*own, *shared])


def takes_run_options(command: Callable[..., None]) -> Callable[..., None]:
    """The same for RunOptions alone, for a command that names its own files."""
    _, *own = inspect.signature(command).parameters.values()
    return _with_run_options(command, own)


def _with_run_options(command: Callable[..., None], own: list[inspect.Parameter]) -> Callable[..., None]:
    *shared, _ = inspect.signature(RunOptions).parameters.values()

    @wraps(command)
    def run(**given: Any) -> None:
        chosen = {each.name: given.pop(each.name) for each in shared}
        settings = {"the command": command.__module__} | {
            f"--{name.replace('_', '-')}": value
            for name, value in given.items()
            if name not in ("text", "input", "output")
        }
        command(RunOptions(**chosen, settings=settings), **given)

    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared)]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
