"""tactful train encoder"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.training_options import (
    Epochs,
    Folder,
    LearningRate,
    Limit,
    Seed,
    StartFrom,
    require_training,
)


def command(
    output: Folder,
    epochs: Epochs = 3,
    seed: Seed = 0,
    learning_rate: LearningRate = 1.5e-4,
    limit: Limit = None,
    start_from: StartFrom = None,
    taught: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Labels from `tactful train teacher`, in place of the project's.",
            exists=True,
        ),
    ] = None,
) -> None:
    """Rebuild the encoder from the open corpora. Run it again to resume after an interruption."""
    require_training("spacy")
    from tactful.train.encoder.taught import LABELS
    from tactful.train.encoder.trainer import train_encoder
    from tactful.train.loop import Settings

    train_encoder(output, Settings(learning_rate, epochs, seed, limit), start_from, taught or LABELS)
    typer.echo(f"Saved. To use it, set TACTFUL_ENCODER={output}", err=True)
