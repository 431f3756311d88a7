"""tactful fit style"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.options import Column, Encoding, InputFile, InputFormat
from tactful.errors import TactfulError


def command(
    input: InputFile = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A new settings file, such as .tactful.toml."),
    ] = None,
    column: Column = None,
    input_format: InputFormat = None,
    encoding: Encoding = None,
) -> None:
    """Draft a house style from eight or more good replies."""
    from tactful._guards import is_stream
    from tactful.checking.drafting import draft_style
    from tactful.cli.inputs.shop_replies import distinct_replies
    from tactful.files.tables import open_output

    if output and output.exists() and not is_stream(output):
        raise TactfulError(
            f"{output} exists, and its settings would be lost. Leave out -o, and paste the draft in."
        )
    draft = draft_style(distinct_replies(input, column, input_format, encoding))
    with open_output(output) as stream:
        stream.write(draft.encode())
