"""tactful train generator"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.errors import require


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="Folder for the model.", file_okay=False)],
    base_model: Annotated[str, typer.Option(help="A sequence-to-sequence model.")] = "google/flan-t5-small",
    per_strategy: Annotated[int, typer.Option(min=1, help="Training examples for each strategy.")] = 300,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
) -> None:
    """Train Fu et al.'s generator, for `tactful rewrite --engine FOLDER`."""
    for module in ("torch", "transformers"):
        require(module, "train")
    from tactful.papers.politeness_paraphrase.generator_training import Settings, train_generator

    train_generator(output, Settings(base_model, per_strategy, seed))
    typer.echo(f"Saved. To use it: tactful rewrite --preset paper --engine {output}", err=True)
