"""What every intent classifier offers, and the record of one prediction."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from tactful.measure.notices import Notice
from tactful.text.annotations import without_annotations

KIND, FORMAT = "intents", 1
DEFAULT_THRESHOLD = 0.3
MAX_CHARACTERS = 1000


class Guess(NamedTuple):
    intent: str
    confidence: float


class Classifier(Protocol):
    @property
    def intents(self) -> Sequence[str]: ...

    def guess(self, texts: Sequence[str]) -> list[list[Guess]]:
        """For each text its likeliest intents, the best first. There may be none."""

    def write(self, folder: Path) -> None:
        """Write the files that the settings do not hold."""

    def settings(self) -> dict[str, Any]: ...


@dataclass(frozen=True, slots=True)
class Prediction:
    """`intent` is None when the message is out of scope. `confidence` is still that of the best guess."""

    intent: str | None
    confidence: float
    ranking: tuple[Guess, ...] = ()
    warnings: tuple[Notice, ...] = ()

    @classmethod
    def of(cls, guesses: Sequence[Guess], threshold: float) -> "Prediction":
        if not guesses:
            return cls(None, 0.0)
        intent, confidence = guesses[0]
        return cls(intent if confidence >= threshold else None, confidence, tuple(guesses))

    def to_record(self) -> dict[str, Any]:
        return {
            "intent": self.intent,
            "confidence": round(self.confidence, 3),
            "ranking": [{"intent": name, "confidence": round(share, 3)} for name, share in self.ranking],
            "warnings": [asdict(warning) for warning in self.warnings],
        }


def readable(text: str) -> str:
    """The part of a message that a classifier gets. Tokenizers refuse half of a surrogate pair."""
    return re.sub("[\ud800-\udfff]", "\ufffd", without_annotations(text.strip())[:MAX_CHARACTERS])
