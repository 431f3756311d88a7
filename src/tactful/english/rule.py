"""A pattern over words, with what must and must not stand beside it. `strategies/view.py` matches it."""

from dataclasses import dataclass
from typing import Literal

Removal = Literal["token", "segment"]


@dataclass(frozen=True)
class Rule:
    match: str
    follows: str = ""
    not_follows: str = ""
    precedes: str = ""
    not_precedes: str = ""
    not_in_name: bool = False
    removal: Removal | None = None  # None where cutting the marker would change what is said.
    replacement: str = ""
