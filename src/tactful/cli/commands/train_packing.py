"""tactful train packing"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.training_options import require_training


def command(
    folder: Annotated[Path, typer.Argument(help="A trained judge or reworder. It is changed in place.")],
) -> None:
    """Round a model's weights more coarsely, as the shipped ones are, so that its file is smaller."""
    require_training()
    from tactful.train.packing import pack

    pack(folder)
    typer.echo(f"Packed {folder}.", err=True)
