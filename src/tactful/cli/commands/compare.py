"""tactful compare"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.options import Column, Encoding, InputFormat, OutputFile
from tactful.errors import TactfulError

_FORMATS = {".txt": "text", ".json": "json", ".html": "html", ".htm": "html"}


def command(
    files: Annotated[list[Path], typer.Argument(metavar="A [B]", help="Two files, or one with --by.")],
    by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Split one file by this column. Its first value is side A."),
    ] = None,
    group: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="The conversation or author, whose messages are not independent."
        ),
    ] = None,
    column: Column = None,
    alpha: Annotated[float, typer.Option(help="The accepted chance of any false finding.")] = 0.05,
    output: OutputFile = None,
    format: Annotated[
        str | None, typer.Option("--format", metavar="FORMAT", help="text, json or html.")
    ] = None,
    input_format: InputFormat = None,
    encoding: Encoding = None,
) -> None:
    """Test how two sets of messages differ in style."""
    if len(files) != (2 if by is None else 1):
        raise TactfulError("Give two files to compare, or one file and the column that splits it with --by.")
    chosen = _format(format, output)
    if output and output.exists() and any(file.exists() and output.samefile(file) for file in files):
        raise TactfulError(f"The report would overwrite the input {output}. Give -o another name.")

    from rich.console import Console
    from rich.progress import track

    from tactful.cli.views.comparison import text_report
    from tactful.files.corpora import Corpora, scored, tally_of
    from tactful.files.tables import open_output
    from tactful.measure.comparison.compare import check_alpha, compare
    from tactful.measure.comparison.html_report import html_report
    from tactful.running.threads import map_in_order

    check_alpha(alpha)
    corpora = Corpora(files, column, by, group, input_format, encoding)
    # Opened first, so that a bad path fails before the scoring and not after it.
    with open_output(output) as stream:
        # A pipe can be read only once.
        total = corpora.check() if all(file.is_file() for file in files) else None
        console, scores = Console(stderr=True), map_in_order(scored, corpora.entries())
        quiet = not console.is_terminal
        tally = tally_of(track(scores, "Scoring", total, console=console, transient=True, disable=quiet))
        comparison = compare(tally, corpora.names, alpha)
        if chosen == "text":
            report = text_report(comparison, terminal=stream.isatty())
        elif chosen == "html":
            report = html_report(comparison)
        else:
            report = json.dumps(comparison.to_record(), indent=2) + "\n"
        stream.write(report.encode())


def _format(name: str | None, output: Path | None) -> str:
    if name is None:
        suffix = output.suffix.lower() if output else ""
        if suffix and suffix not in _FORMATS:
            raise TactfulError(
                f"A comparison cannot be a {suffix} file. End its name in .html, .json or .txt."
            )
        return _FORMATS.get(suffix, "text")
    if name.lower() not in _FORMATS.values():
        raise TactfulError(f"A comparison cannot be written as {name!r}. Use --format text, json or html.")
    return name.lower()
