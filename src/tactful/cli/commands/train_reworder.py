"""tactful train reworder"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.errors import require


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="Folder for the model and its checkpoint.")],
    pairs: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Teach the shipped model your own voice, from a table with the columns source and target, "
            "and optionally aim.",
        ),
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training data.")] = 2,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
    learning_rate: Annotated[
        float | None, typer.Option(min=0, help="The peak rate. Lower by default when going on from a model.")
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Pairs per epoch, for a quick trial.")] = None,
    start_from: Annotated[
        Path | None, typer.Option(help="Go on from the model in this folder.", exists=True)
    ] = None,
) -> None:
    """Teach the reworder your own pairs, or rebuild it. Run it again to resume after an interruption."""
    for module in ("torch", "transformers", "safetensors", "onnx"):
        require(module, "train")
    from tactful.train.reworder.lessons import train_on

    train_on(pairs, output, start_from, learning_rate, epochs, seed, limit)
    typer.echo(f"Saved. To use it, set TACTFUL_REWORDER={output}", err=True)
    if pairs:
        typer.echo(
            "The model may repeat wording from your pairs, so share it only as you would them.", err=True
        )
