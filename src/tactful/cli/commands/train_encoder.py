"""tactful train encoder"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.errors import require


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="Folder for the model and its checkpoint.")],
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training data.")] = 3,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
    learning_rate: Annotated[float, typer.Option(min=0, help="The peak rate.")] = 1.5e-4,
    limit: Annotated[int | None, typer.Option(min=1, help="Examples per epoch, for a quick trial.")] = None,
    start_from: Annotated[
        Path | None, typer.Option(help="Go on from the model in this folder.", exists=True)
    ] = None,
) -> None:
    """Rebuild the encoder from the open corpora. Run it again to resume after an interruption."""
    for module in ("torch", "transformers", "safetensors", "onnx", "spacy"):
        require(module, "train")
    from tactful.train.encoder.trainer import train_encoder
    from tactful.train.loop import Settings

    train_encoder(output, Settings(learning_rate, epochs, seed, limit), start_from)
    typer.echo(f"Saved. To use it, set TACTFUL_ENCODER={output}", err=True)
