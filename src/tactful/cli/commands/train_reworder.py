"""tactful train reworder"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.training_options import (
    Epochs,
    Folder,
    Limit,
    Seed,
    StartFrom,
    require_training,
)


def command(
    output: Folder,
    pairs: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Teach the shipped model your own voice, from a table with the columns source and target, "
            "and optionally aim.",
        ),
    ] = None,
    epochs: Epochs = 2,
    seed: Seed = 0,
    learning_rate: Annotated[
        float | None, typer.Option(min=0, help="The peak rate. Lower by default when going on from a model.")
    ] = None,
    limit: Limit = None,
    start_from: StartFrom = None,
) -> None:
    """Teach the reworder your own pairs, or rebuild it. Run it again to resume after an interruption."""
    require_training()
    from tactful.train.reworder.lessons import train_on

    train_on(pairs, output, start_from, learning_rate, epochs, seed, limit)
    typer.echo(f"Saved. To use it, set TACTFUL_REWORDER={output}", err=True)
    if pairs:
        typer.echo(
            "The model may repeat wording from your pairs, so share it only as you would them.", err=True
        )
