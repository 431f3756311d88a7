"""`score --engine FOLDER`: the chance that a message is polite, by Niu and Bansal's classifier."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tactful.errors import TactfulError
from tactful.measure.notices import Notice, notices_about
from tactful.measure.scoring import DIGITS
from tactful.papers.polite_rl.classifier import PolitenessClassifier
from tactful.services.chat import EXAMPLES
from tactful.text.message import Message


@dataclass(frozen=True)
class Chance:
    probability: float
    warnings: list[Notice]

    def to_record(self) -> dict[str, Any]:
        return {"polite_probability": self.probability, "warnings": list(map(asdict, self.warnings))}


def classifier_scorer(folder: Path) -> Callable[[str], Chance]:
    if not folder.is_dir():
        raise TactfulError(
            "There is no such engine. Name a folder from `tactful train classifier`, "
            f"or a chat model: {EXAMPLES}."
        )
    classifier = PolitenessClassifier.load(folder)

    def chance(text: str) -> Chance:
        return Chance(round(classifier.probabilities([text])[0], DIGITS), notices_about(Message.parse(text)))

    return chance
