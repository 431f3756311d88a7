"""Where `tactful fit reader` gets ratings: from a table, or by asking."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import typer

from tactful.cli.inputs.rating_cells import name_in, rating_in
from tactful.errors import TactfulError
from tactful.files.tables import read_table
from tactful.measure import questionnaire
from tactful.measure.rating_scale import RatingScale
from tactful.measure.reader_fitting import Rating

_ANSWERS = {str(number): number for number in range(1, 8)}


@dataclass(frozen=True)
class Columns:
    text: str | None
    rating: str
    group: str | None


@dataclass(frozen=True, slots=True)
class _RatedRow:
    place: str
    group: str
    text: str
    rating: float


def read_ratings(
    path: Path | None, columns: Columns, scale: RatingScale | None, encoding: str | None
) -> dict[str, list[Rating]]:
    """The ratings of each group. With no group column there is one group, with an empty name."""
    rows = _read_rows(path, columns, encoding)
    if scale is None:
        scale = RatingScale.evident_from([row.rating for row in rows])
        typer.echo(f"Took the scale to be {scale}. If it is not, give --scale.", err=True)
    groups: dict[str, list[Rating]] = defaultdict(list)
    for row in rows:
        if row.rating not in scale:
            raise TactfulError(
                f"{row.place}: the rating {row.rating:g} is outside the scale {scale}. "
                "Correct it, or give the right --scale."
            )
        try:
            groups[row.group].append(Rating(row.text, scale.politeness(row.rating)))
        except TactfulError as error:
            raise TactfulError(f"{row.place}: {error}") from error
    _warn_of_alike_names(groups)
    return groups


def _warn_of_alike_names(names: Iterable[str]) -> None:
    """Ann and ANN may be one person, or two ids. They stay apart, and the user decides."""
    first_spelling: dict[str, str] = {}
    for name in names:
        first = first_spelling.setdefault(re.sub(r"\W", "", name.casefold()), name)
        if first != name:
            typer.echo(
                f"{first!r} and {name!r} get separate readers. To join them, spell them alike.", err=True
            )


def _read_rows(path: Path | None, columns: Columns, encoding: str | None) -> list[_RatedRow]:
    rows, incomplete = [], []
    with read_table(path, expect=[columns.text or "text", columns.rating], encoding=encoding) as table:
        text_column = table.text_column(columns.text)
        rating_column = table.column(columns.rating, option="--rating")
        group_column = None if columns.group is None else table.column(columns.group, option="--by")
        for row in table:
            place = table.place(row)
            if row.error:
                raise TactfulError(f"{place}: {row.error}. Correct or delete it.")
            text, rating = table.text(row, text_column), rating_in(table, row, rating_column)
            group = "" if group_column is None else name_in(table, row, group_column)
            if text.strip() and rating is not None and (group or group_column is None):
                rows.append(_RatedRow(place, group, text, rating))
            else:
                incomplete.append(row.line)
        for note in table.notes:
            typer.echo(note, err=True)
    wanted = "a message and a rating" if group_column is None else "a message, a rating and a group"
    if not rows:
        raise TactfulError(f"{table.name} has no row with {wanted}. Check the file, or use --ask.")
    if incomplete:
        typer.echo(
            f"Rows left out for want of {wanted}: {len(incomplete):,}, from line {incomplete[0]}.", err=True
        )
    return rows


def ask_ratings() -> list[Rating]:
    """What was answered before the end of the questions, the end of input or Ctrl-C."""
    messages = questionnaire.choose_messages()
    ratings = []
    try:
        typer.echo(questionnaire.CAVEAT, err=True)
        typer.echo(f"{questionnaire.INSTRUCTIONS}\nEnter skips one. Ctrl-C stops and saves.", err=True)
        for number, text in enumerate(messages, 1):
            typer.echo(f"\n{number}/{len(messages)}  {text}", err=True)
            if (answer := _answer(number)) is not None:
                ratings.append(Rating(text, questionnaire.SCALE.politeness(answer)))
    except (KeyboardInterrupt, EOFError):
        pass
    typer.echo(err=True)
    if not ratings:
        raise TactfulError("No message was rated, so nothing was saved. Answer with numbers from 1 to 7.")
    return ratings


def _answer(number: int) -> int | None:
    while True:
        typer.echo("1-7> ", nl=False, err=True)
        line = sys.stdin.buffer.readline()
        if not line:
            raise EOFError
        answer = line.decode("utf-8-sig", errors="replace").strip()
        if not answer or answer in _ANSWERS:
            return _ANSWERS.get(answer)
        # Asking a pipe again would give every later answer to the wrong message.
        if not sys.stdin.isatty():
            raise TactfulError(
                f"Answer {number} is {answer[:40]!r}. Give one whole number from 1 to 7 on each line, "
                "or an empty line to skip."
            )
        typer.echo("Type a whole number from 1 to 7, or press Enter to skip.", err=True)
