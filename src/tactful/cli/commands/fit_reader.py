"""tactful fit reader"""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.options import Column, Encoding, InputFile
from tactful.errors import TactfulError


class Method(StrEnum):
    shrunk = "shrunk"
    paper = "paper"


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The reader file, or with --by a folder.")
    ],
    input_file: InputFile = None,
    ask: Annotated[bool, typer.Option("--ask", help="Rate some messages now, in place of a table.")] = False,
    scale: Annotated[
        str | None, typer.Option(metavar="RANGE", help="The rudest and politest ratings, as in 1..7.")
    ] = None,
    column: Column = None,
    rating: Annotated[str, typer.Option(metavar="NAME", help="The column of ratings.")] = "rating",
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Fit a reader for each value of this column.")
    ] = None,
    method: Annotated[
        Method, typer.Option(help="Shrink toward the default reader, or use Fu et al.'s least squares.")
    ] = Method.shrunk,
    encoding: Encoding = None,
) -> None:
    """Learn how a person or a group perceives messages, from their ratings."""
    from tactful.cli.inputs.one_readers_ratings import Columns, ask_ratings, read_ratings
    from tactful.measure.rating_scale import RatingScale
    from tactful.measure.reader_files import file_names, make_reader_folder, save_reader
    from tactful.measure.reader_fitting import fit_readers
    from tactful.running.threads import map_in_order

    if ask and (input_file or scale or column or by or encoding or rating != "rating"):
        raise TactfulError("--ask reads no table. Leave out either --ask, or -i and the options for a table.")
    if not ask and input_file is None:
        raise TactfulError("Name a table of messages and ratings with -i, or rate some now with --ask.")
    _check_output(output, input_file, is_folder=by is not None)
    if ask:
        groups = {"": ask_ratings()}
    else:
        stated = None if scale is None else RatingScale.parse(scale)
        groups = read_ratings(input_file, Columns(column, rating, by), stated, encoding)
    named = {group or output.stem: groups[group] for group in sorted(groups)}
    readers = fit_readers(named, "paper" if method is Method.paper else "shrunk", map_in_order)
    paths = [output]
    if by is not None:
        make_reader_folder(output)
        paths = [output / file for file in file_names(named)]
    for reader, path in zip(readers, paths, strict=True):
        save_reader(reader, path)
        typer.echo(f"Saved {path}. {reader.description}", err=True)


def _check_output(output: Path, input_file: Path | None, is_folder: bool) -> None:
    """Refuse now, and not after someone has answered every question."""
    if not os.path.isdir(output.parent):  # noqa: PTH112 - Path.is_dir raises where it may not look.
        raise TactfulError(
            f"Cannot write {output}: the folder {output.parent} does not exist. Create it first."
        )
    if is_folder and output.suffix.lower() == ".json":
        raise TactfulError(f"With --by, -o names a folder for the readers. Try -o {output.with_suffix('')}.")
    if not is_folder and os.path.isdir(output):  # noqa: PTH112
        raise TactfulError(f"{output} is a folder. Name a file, or add --by for a reader for each group.")
    if not is_folder and not os.access(output.parent, os.W_OK):
        raise TactfulError(f"Cannot write in the folder {output.parent}. Choose another with -o.")
    if input_file and os.path.realpath(input_file) == os.path.realpath(output):
        raise TactfulError(f"Saving to {output} would replace the ratings. Name another file with -o.")
