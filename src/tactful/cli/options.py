"""Options that several commands share, so that each is spelled and explained once."""

from pathlib import Path
from typing import Annotated

import typer

Text = Annotated[
    str | None,
    typer.Argument(help="The message. Without it or -i, standard input is read.", metavar="[TEXT]"),
]
InputFile = Annotated[
    Path | None,
    typer.Option("--input", "-i", metavar="FILE", help="Read a .txt, .csv, .tsv, .jsonl or .json file."),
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
    str | None, typer.Option("--format", metavar="FORMAT", help="Write text, jsonl, json, csv or tsv.")
]
InputFormat = Annotated[
    str | None,
    typer.Option(
        "--input-format",
        metavar="FORMAT",
        help="Read text (all one message), lines (one message each), jsonl, json, csv or tsv.",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252."
    ),
]
ExactCsv = Annotated[
    bool,
    typer.Option("--exact-csv", help="Do not put ' before a cell that a spreadsheet would run as a formula."),
]
