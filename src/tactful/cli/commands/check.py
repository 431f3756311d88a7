"""tactful check"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tactful.errors import TactfulError


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, or folders to search.")],
    fix: Annotated[bool, typer.Option("--fix", help="Write the suggestions into the files.")] = False,
    format: Annotated[
        str, typer.Option("--format", metavar="FORMAT", help="Write text, json or github (annotations).")
    ] = "text",
    instructions: Annotated[
        bool, typer.Option("--instructions", help="Count every bare order as a finding.")
    ] = False,
    config: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Settings. By default the nearest .tactful.toml or pyproject.toml."
        ),
    ] = None,
) -> None:
    """Find rude or blunt passages in text, Markdown, JSON and YAML. Exits with 1 if there are any."""
    if format not in ("text", "json", "github"):
        raise TactfulError(f"Findings cannot be written as '{format}'. Choose text, json or github.")

    from tactful.checking.documents import Document, Problem
    from tactful.checking.settings import load_settings
    from tactful.checking.walking import files_under
    from tactful.cli.views.display import report
    from tactful.cli.views.findings import as_annotation, as_text
    from tactful.files.tables import open_output
    from tactful.files.values import to_json, to_utf8

    settings = load_settings(config)
    settings = replace(settings, instructions=instructions or settings.instructions)
    files = files_under(paths, settings)
    problems: list[Problem] = []
    fixed = failures = 0
    for path in files:
        document = None
        try:
            document = Document(path, settings)
            if fix:
                document, count = document.fix()
                fixed += count
        except TactfulError as error:
            failures += 1
            report(str(error))
        problems += document.problems() if document else ()
    if format == "json":
        lines = [to_json([problem.to_record() for problem in problems])]
    else:
        lines = list(map(as_text if format == "text" else as_annotation, problems))
    with open_output(None) as stream:
        stream.write(to_utf8("".join(f"{line}\n" for line in lines)))
    summary = f"{_counted(len(problems), 'finding')} in {_counted(len(files) - failures, 'file')}."
    report(f"Fixed {fixed:,}. {summary}" if fix else summary)
    raise typer.Exit(2 if failures else 1 if problems else 0)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
