"""tactful check"""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tactful.cli.options import Style
from tactful.cli.stderr import discard, report
from tactful.errors import TactfulError

if TYPE_CHECKING:
    from tactful.checking.baseline import Baseline
    from tactful.checking.settings import Settings


def command(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...", help="Files, folders to search, or - for one reply on standard input."
        ),
    ],
    fix: Annotated[bool, typer.Option("--fix", help="Write the suggestions into the files.")] = False,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="Write text, json or github (annotations)."),
    ] = None,
    instructions: Annotated[
        bool, typer.Option("--instructions", help="Count every bare order as a finding.")
    ] = False,
    config: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Settings. By default the nearest .tactful.toml or pyproject.toml."
        ),
    ] = None,
    style: Style = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Leave out the findings that this file lists.")
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Write the present findings to --baseline.")
    ] = False,
    prompt: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="With -, the customer's message that the reply answers."),
    ] = None,
    engine: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="What words the suggestions. With --fix or -, edits by default."),
    ] = None,
) -> None:
    """Hold documents, templates or one reply to a house style. Exits with 1 if anything breaks it."""
    if format not in (None, "text", "json", "github"):
        raise TactfulError(f"Findings cannot be written as '{format}'. Choose text, json or github.")
    is_reply = Path("-") in paths
    if is_reply and (len(paths) > 1 or fix or baseline or format == "github"):
        raise TactfulError("A reply is checked alone. Leave out other paths, --fix, --baseline and github.")
    if prompt is not None and not is_reply:
        raise TactfulError(
            "--prompt goes with one reply. Give - as the path, and the reply on standard input."
        )
    if update_baseline and not baseline:
        raise TactfulError("--update-baseline needs a file to write. Add --baseline FILE.")

    from tactful.checking.baseline import Baseline
    from tactful.checking.mending import suggester
    from tactful.checking.settings import load_settings, settings_for

    settings = settings_for(style, load_settings(config))
    settings = replace(settings, instructions=instructions or settings.instructions)
    if engine:
        suggester(engine)
    if is_reply:
        raise typer.Exit(_check_reply(prompt, settings, engine or "edits", format))
    known = Baseline(baseline, may_be_new=update_baseline) if baseline else None
    # Nobody reads a fix before it is written, so it is not reworded unless that is asked for.
    engine = engine or ("edits" if fix else None)
    raise typer.Exit(_check_files(paths, settings, engine, format, fix, known, update_baseline))


def _check_reply(prompt: str | None, settings: "Settings", engine: str, format: str | None) -> int:
    from tactful.checking.verdicts import verdict_on
    from tactful.cli.views.findings import verdict_lines
    from tactful.files.source import open_source
    from tactful.files.values import to_json

    with open_source(None) as source:
        verdict = verdict_on("".join(source.lines()), prompt, settings, engine)
    is_for_person = format == "text" or (format is None and sys.stdout is not None and sys.stdout.isatty())
    _write(verdict_lines(verdict) if is_for_person else [to_json(verdict.to_record())])
    return 1 if verdict.findings else 0


def _check_files(
    paths: list[Path],
    settings: "Settings",
    engine: str | None,
    format: str | None,
    fix: bool,
    baseline: "Baseline | None",
    accept: bool,
) -> int:
    from tactful.checking.fixing import File
    from tactful.checking.formats import OtherFormat
    from tactful.checking.walking import files_under
    from tactful.cli.views.findings import Placed, as_annotation, as_text
    from tactful.files.values import to_json

    placed: list[Placed] = []
    checked = fixed = failures = known = 0
    for path in files_under(paths, settings):
        file = None
        try:
            file = File.read(path, settings, engine)
            file, count = file.fix() if fix else (file, 0)
            fixed += count
        except TactfulError as error:
            if path in paths or not isinstance(error, OtherFormat):
                failures += 1
                report(str(error))
        if file:
            findings = file.document.findings()
            if baseline and accept:
                baseline.accept(path, findings)
            new = baseline.new_in(path, findings) if baseline else findings
            checked, known = checked + 1, known + len(findings) - len(new)
            placed += [Placed.of(finding, str(path), file.document.lines) for finding in new]
    if baseline and accept:
        baseline.save()
    if format == "json":
        _write([to_json([each.to_record() for each in placed])])
    else:
        _write(map(as_annotation if format == "github" else as_text, placed))
    summary = f"{_counted(len(placed), 'finding')} in {_counted(checked, 'file')}."
    report(f"{f'Fixed {fixed:,}. ' * fix}{summary}{f' The baseline holds {known:,} more.' * bool(known)}")
    return 2 if failures else 1 if placed else 0


def _write(lines: Iterable[str]) -> None:
    from tactful.files.tables import open_output
    from tactful.files.values import to_utf8

    try:
        with open_output(None) as stream:
            stream.write(to_utf8("".join(f"{line}\n" for line in lines)))
            stream.flush()
    except BrokenPipeError:  # The status still tells of the findings, though nobody read them.
        discard(sys.stdout)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
