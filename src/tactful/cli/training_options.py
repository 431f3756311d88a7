"""The options that the commands which train a shipped model share."""

from pathlib import Path
from typing import Annotated

import typer

from tactful.errors import require

Folder = Annotated[Path, typer.Option("--output", "-o", help="Folder for the model and its checkpoint.")]
Epochs = Annotated[int, typer.Option(min=1, help="Passes over the training data.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same model.")]
LearningRate = Annotated[float, typer.Option(min=0, help="The peak rate.")]
Limit = Annotated[int | None, typer.Option(min=1, help="Examples per epoch, for a quick trial.")]
StartFrom = Annotated[Path | None, typer.Option(help="Go on from the model in this folder.", exists=True)]


def require_training(*others: str) -> None:
    for module in ("torch", "transformers", "safetensors", "onnx", *others):
        require(module, "train")
