"""tactful train judge"""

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
    epochs: Epochs = 1,
    seed: Seed = 0,
    learning_rate: LearningRate = 6e-5,
    limit: Limit = None,
    start_from: StartFrom = None,
) -> None:
    """Rebuild the judge that checks each rewording. Run it again to resume after an interruption."""
    require_training()
    from tactful.train.judge.trainer import train_judge
    from tactful.train.loop import Settings
    from tactful.train.pairs import project_marks, project_pairs

    train_judge(
        output, project_marks(), project_pairs(), Settings(learning_rate, epochs, seed, limit), start_from
    )
    typer.echo(f"Saved. To use it, set TACTFUL_JUDGE={output}", err=True)
