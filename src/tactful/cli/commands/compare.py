"""tactful compare"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.options import Encoding, InputFormat, OutputFile
from tactful.errors import TactfulError

_FORMATS = {".txt": "text", ".json": "json", ".html": "html", ".htm": "html"}


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="A [B]...", help="Two or more files, or one with --by.")
    ],
    by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Split one file by this column. Its first value is side A."),
    ] = None,
    group: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN",
            help="What makes messages alike. By default the conversation, or else the author.",
        ),
    ] = None,
    no_group: Annotated[bool, typer.Option("--no-group", help="Count every message as independent.")] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="The column of messages. Give it once, or once for each file."),
    ] = None,
    alpha: Annotated[float, typer.Option(help="The accepted chance of any false finding.")] = 0.05,
    output: OutputFile = None,
    format: Annotated[
        str | None, typer.Option("--format", metavar="FORMAT", help="text, json or html.")
    ] = None,
    input_format: InputFormat = None,
    encoding: Encoding = None,
) -> None:
    """Test how two or more sets of messages differ in style."""
    if (len(files) == 1) != (by is not None):
        raise TactfulError("Give two files or more, or one file and the column that splits it with --by.")
    if group and no_group:
        raise TactfulError("--group and --no-group contradict each other. Drop one.")
    chosen = _format(format, output)
    if output and output.exists() and any(file.exists() and output.samefile(file) for file in files):
        raise TactfulError(f"The report would overwrite the input {output}. Give -o another name.")

    from rich.console import Console
    from rich.progress import track

    from tactful._guards import is_stream
    from tactful.cli.views.comparison import text_report
    from tactful.files.corpora import Corpora, scored
    from tactful.files.tables import open_output
    from tactful.measure.comparison.compare import check_alpha, compare
    from tactful.measure.comparison.html_report import html_report
    from tactful.measure.comparison.several import Several, compare_several
    from tactful.measure.comparison.several_report import several_html
    from tactful.running.threads import map_in_order

    check_alpha(alpha)
    corpora = Corpora(files, column or (), by, group, input_format, encoding, finds_groups=not no_group)
    # Opened first, so that a bad path fails before the scoring and not after it.
    with open_output(output) as stream:
        # A pipe can be read only once.
        total = None if any(str(file) == "-" or is_stream(file) for file in files) else corpora.check()
        console, scores = Console(stderr=True), map_in_order(scored, corpora.entries())
        quiet = not console.is_terminal
        tally = corpora.tally(track(scores, "Scoring", total, console=console, transient=True, disable=quiet))
        comparison = (compare if len(corpora.names) == 2 else compare_several)(tally, corpora.names, alpha)
        if chosen == "text":
            report = text_report(comparison, terminal=stream.isatty())
        elif chosen == "html":
            report = several_html(comparison) if isinstance(comparison, Several) else html_report(comparison)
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
