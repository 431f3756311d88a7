"""What a restyling engine is given, and what it gives back."""

import random
from dataclasses import dataclass
from typing import Literal, Protocol

from tactful.measure.notices import Notice
from tactful.restyling.result import StyleScores
from tactful.rewriting.editing.source import Source
from tactful.text.edits import Edit

Direction = Literal["minimal", "enriched"]
DOUBTFUL = "doubtful-english"  # The code of an attempt's warning. `augment` drops such a variant.


@dataclass(frozen=True)
class Task:
    """One message to restyle. For `match`, the direction and steps are those that lead to the target."""

    source: Source
    direction: Direction
    steps: int
    before: StyleScores
    target: StyleScores
    seed: int = 0
    copy: int = 0

    @property
    def text(self) -> str:
        return self.source.message.text

    def random(self) -> random.Random:
        return seeded(self.text, self.seed, self.copy)


@dataclass(frozen=True, slots=True)
class Attempt:
    edits: tuple[Edit, ...]
    warnings: tuple[Notice, ...] = ()


class Engine(Protocol):
    """Is called on several threads. An attempt that fails `checks.fault_in_restyle` is thrown away."""

    def __call__(self, task: Task) -> Attempt: ...


def seeded(text: str, seed: int, copy: int) -> random.Random:
    """Bytes are seeded through SHA-512, so every process draws the same."""
    return random.Random(f"{seed} {copy} {text}".encode(errors="surrogatepass"))
