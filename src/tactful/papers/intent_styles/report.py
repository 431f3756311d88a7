"""The experiment's figures as a file."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path

from tactful.errors import TactfulError
from tactful.files.tables import output_format, write_table
from tactful.papers.intent_styles.ablation import Effect


def check_report(path: Path, inputs: Iterable[Path | None]) -> None:
    """Before the training, so that none is wasted."""
    if not output_format(path).has_fields or path.suffix.lower() in (".yml", ".yaml"):
        raise TactfulError(f"{path} cannot hold a table of figures. Name a .csv or .json file.")
    if path.is_dir() or not path.parent.is_dir():
        raise TactfulError(f"Cannot write {path}. Name a file in a folder that exists.")
    if any(each and each.resolve() == path.resolve() for each in inputs):
        raise TactfulError(f"The report would take the place of {path}. Name another file.")


def save_report(effects: Mapping[str, Effect], path: Path) -> None:
    with write_table(path) as writer:
        for name, effect in effects.items():
            figures = {key: value and round(value, 4) for key, value in asdict(effect).items()}
            writer.write({"condition": name, **figures})
