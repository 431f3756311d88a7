"""tactful show reader"""

from typing import Annotated

import typer


def command(
    reader: Annotated[
        str | None, typer.Argument(help="A shipped reader's name, or a reader file.", metavar="[READER]")
    ] = None,
) -> None:
    """Show a reader's weights beside the average reader's. With no reader, list the shipped ones."""
    from tactful.measure.reader_comparison import compare_with_average
    from tactful.measure.reader_files import load_reader, reader_names

    if reader is None:
        for name in reader_names():
            typer.echo(f"{name:<19}{load_reader(name).description}")
        return
    shown = load_reader(reader)
    # The name and description come from a file, so they must not be able to steer the terminal.
    typer.echo("".join(filter(str.isprintable, f"{shown.name}: {shown.description}")).removesuffix(": "))
    typer.echo(
        "It scores a message as the sum of its weights."
        if shown.linear
        else "It adds the differences to the encoder's score. The other two columns are only a guide."
    )
    typer.echo(f"\n{'':<16}{'Reader':>8}{'Average':>9}{'Difference':>12}")
    for row in compare_with_average(shown):
        difference = f"{row.difference:+.2f}" if round(row.difference, 2) else ""
        typer.echo(f"{row.name:<16}{row.reader:>z8.2f}{row.average:>z9.2f}{difference:>12}".rstrip())
