"""Loads spaCy's small English model, which PyPI does not carry."""

from collections.abc import Sequence
from typing import Any

from tactful.errors import TactfulError, require


def load_spacy(extra: str, exclude: Sequence[str] = ()) -> Any:
    try:
        return require("spacy", extra).load("en_core_web_sm", exclude=list(exclude))
    except OSError as error:
        raise TactfulError(
            "This needs spaCy's English model. Run `python -m spacy download en_core_web_sm`, "
            "or install spacy-model-en_core_web_sm from conda-forge."
        ) from error
