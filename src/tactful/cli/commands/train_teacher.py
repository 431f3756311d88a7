"""tactful train teacher"""

import typer

from tactful.cli.training_options import Epochs, Folder, LearningRate, Limit, Seed, require_training


def command(
    output: Folder,
    epochs: Epochs = 1,
    seed: Seed = 0,
    learning_rate: LearningRate = 5e-5,
    limit: Limit = None,
) -> None:
    """Train a larger model, and have it label real text for the encoder. Run it again to resume."""
    require_training()
    from tactful.train.encoder.taught import LABELS, pool
    from tactful.train.loop import Settings
    from tactful.train.teacher.labels import write_labels
    from tactful.train.teacher.trainer import train_teacher

    teacher = train_teacher(output, Settings(learning_rate, epochs, seed, limit))
    write_labels(teacher, pool()[:limit], output / LABELS.name)
    typer.echo(f"Saved. To use it: tactful train encoder --taught {output / LABELS.name} -o FOLDER", err=True)
