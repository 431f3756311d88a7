"""Finds and opens the folders of the models that come with Tactful, or of those that replace them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tactful._storage import read_document
from tactful.errors import FatalError

if TYPE_CHECKING:
    from tokenizers import Tokenizer

WEIGHTS = Path(__file__).with_name("weights")
VOCABULARY, MANIFEST = "tokenizer.json", "manifest.json"


def chosen_folder(kind: str, shipped: Path) -> Path:
    """The folder that TACTFUL_ENCODER, or its like for another kind, names."""
    return Path(os.environ.get(f"TACTFUL_{kind.upper()}") or shipped)


@contextmanager
def opening(kind: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Neither ONNX Runtime nor tokenizers has a narrower base class.
        remedy = (
            "Reinstall Tactful."
            if folder.is_relative_to(WEIGHTS)
            else f"Train it again, or unset TACTFUL_{kind.upper()} to use the shipped one."
        )
        cause = str(error).splitlines()[0] if str(error) else type(error).__name__
        raise FatalError(f"The {kind} in {folder} is missing or damaged ({cause}). {remedy}") from error


def read_manifest(kind: str, folder: Path, newest_format: int) -> dict[str, Any]:
    with opening(kind, folder):
        (folder / MANIFEST).stat()
    return read_document(folder / MANIFEST, kind, newest_format)


def read_vocabulary(folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(folder / VOCABULARY))
