"""tactful fit channel"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tactful.cli.options import Column, Encoding, InputFile, InputFormat
from tactful.errors import TactfulError

if TYPE_CHECKING:
    from tactful.channels.fitting import RoundTrip
    from tactful.channels.translators import Translator
    from tactful.files.tables import Table

_BACK_TRANSLATION = "back_translation"


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The channel file to write.")
    ],
    translator: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC",
            help="Such as apertium:spa, deepl:de, microsoft:zh-Hans, libretranslate:es@ADDRESS "
            "or hf:MODEL_OUT,MODEL_BACK.",
        ),
    ] = None,
    input_file: InputFile = None,
    column: Column = None,
    input_format: InputFormat = None,
    encoding: Encoding = None,
) -> None:
    """Measure which strategies survive translation out of English and back.

    With --translator, it translates its own probe messages, or yours from -i. Without one, -i holds
    rows of text and back_translation.
    """
    from tactful.channels.channel_files import save_channel
    from tactful.channels.fitting import MIN_MESSAGES, fit_channel, probes
    from tactful.channels.phrasings import phrasing_probes
    from tactful.channels.report import channel_report
    from tactful.channels.translators import open_translator
    from tactful.files.tables import read_table

    if output.is_dir() or not output.parent.is_dir():
        raise TactfulError(f"Cannot write {output}. Name a file in a folder that exists.")
    live = None if translator is None else open_translator(translator)
    phrases: list[RoundTrip] = []
    if input_file is not None:
        if input_file.exists() and output.exists() and output.samefile(input_file):
            raise TactfulError(f"{output} is also the input, and would be lost. Name another file with -o.")
        with read_table(input_file, [column or "text", _BACK_TRANSLATION], input_format, encoding) as table:
            trips = _read(table, column, paired=live is None)
        if live:
            trips = _translate(live, [trip.text for trip in trips])
    elif live:
        trips, phrases = _translate(live, probes()), _translate(live, phrasing_probes())
    else:
        raise TactfulError(
            "Name a translator, as in --translator apertium:spa, "
            f"or give -i a file with the columns text and {_BACK_TRANSLATION}."
        )
    channel = fit_channel(trips, output.stem, live.description if live else "Ready pairs", phrases)
    save_channel(channel, output)
    typer.echo(channel_report(channel), err=True)
    if channel.unknown:
        typer.echo(f"\nUnknown strategies were in fewer than {MIN_MESSAGES} messages. Add more.", err=True)


def _read(table: "Table", column: str | None, paired: bool) -> "list[RoundTrip]":
    """Unless they are `paired`, the back-translations are left empty."""
    from tactful.channels.fitting import RoundTrip
    from tactful.text.message import MAX_CHARACTERS

    back_column = table.find_column(_BACK_TRANSLATION, "backtranslation") if paired else None
    text_column = table.text_column(column)
    if text_column == back_column:
        raise TactfulError(
            f"{table.name} needs a column of originals beside '{back_column}'. "
            "Add one named 'text', or name it with --column."
        )
    trips, unpaired = [], []
    for row in table:
        if row.error:
            raise TactfulError(f"{table.name}, line {row.line}: {row.error}. Correct or remove it.")
        if paired and back_column is None:
            raise TactfulError(
                f"{table.name} has no column named '{_BACK_TRANSLATION}'. Add one, or name a --translator."
            )
        trip = RoundTrip(table.text(row, text_column), table.text(row, back_column) if back_column else "")
        if max(len(trip.text), len(trip.back_translation)) > MAX_CHARACTERS:
            raise TactfulError(
                f"{table.name}, line {row.line}: the message is over {MAX_CHARACTERS:,} characters. Split it."
            )
        if not trip.text.strip():
            continue
        if paired and not trip.back_translation.strip():
            unpaired.append(row.line)  # Missing evidence is not a loss.
        else:
            trips.append(trip)
    for note in table.notes:
        typer.echo(note, err=True)
    if unpaired:
        typer.echo(
            f"Rows left out, with no back-translation: {len(unpaired):,}, the first on line {unpaired[0]}.",
            err=True,
        )
    if not trips:
        raise TactfulError(f"{table.name} has no messages to fit on. Check the file and its columns.")
    return trips


def _translate(translator: "Translator", texts: list[str]) -> "list[RoundTrip]":
    from rich.console import Console
    from rich.progress import Progress

    from tactful.channels.fitting import RoundTrip

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Translating", total=1)
        returned = translator.round_trip(texts, lambda share: progress.update(task, completed=share))
    return [RoundTrip(text, back) for text, back in zip(texts, returned, strict=True)]
