"""tactful train judge"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.errors import require


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="Folder for the model and its checkpoint.")],
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training data.")] = 1,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
    learning_rate: Annotated[float, typer.Option(min=0, help="The peak rate.")] = 6e-5,
    limit: Annotated[int | None, typer.Option(min=1, help="Examples per epoch, for a quick trial.")] = None,
    start_from: Annotated[
        Path | None, typer.Option(help="Go on from the model in this folder.", exists=True)
    ] = None,
) -> None:
    """Rebuild the judge that checks each rewording. Run it again to resume after an interruption."""
    for module in ("torch", "transformers", "safetensors", "onnx"):
        require(module, "train")
    from tactful.train.judge.examples import project_marks
    from tactful.train.judge.trainer import train_judge
    from tactful.train.loop import Settings
    from tactful.train.pairs import project_pairs

    train_judge(
        output, project_marks(), project_pairs(), Settings(learning_rate, epochs, seed, limit), start_from
    )
    typer.echo(f"Saved. To use it, set TACTFUL_JUDGE={output}", err=True)
