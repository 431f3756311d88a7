"""tactful train readers"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="Folder for the readers and their prior.")],
) -> None:
    """Rebuild the shipped readers from the Stanford Politeness Corpus."""
    from tactful.measure.reader_files import make_reader_folder
    from tactful.train.readers import train_readers

    make_reader_folder(output)
    train_readers(output)
    typer.echo(f"Saved in {output}", err=True)
