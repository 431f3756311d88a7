"""Niu and Bansal's politeness classifier: the reward of Polite-RL, and the papers' "Pol." measure."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tactful.errors import TactfulError, require
from tactful.models import folders
from tactful.papers.polite_rl.vocabulary import Vocabulary, words
from tactful.text.message import checked_text

KIND = "classifier"
FORMAT = 1
_WORDS = "words.json"


@dataclass(frozen=True)
class PolitenessClassifier:
    vocabulary: Vocabulary
    network: Any
    sizes: dict[str, int]
    training: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def untrained(cls, vocabulary: Vocabulary, sizes: dict[str, int]) -> "PolitenessClassifier":
        require("torch", "train")
        from tactful.papers.polite_rl.classifier_network import ClassifierNetwork

        return cls(vocabulary, ClassifierNetwork(len(vocabulary), **sizes), sizes)

    @classmethod
    def load(cls, folder: Path | str) -> "PolitenessClassifier":
        """Open a folder made by `tactful train classifier`."""
        folder = Path(folder)
        with folders.opening(folder, KIND, FORMAT) as manifest:
            vocabulary = Vocabulary(json.loads((folder / _WORDS).read_bytes()))
            classifier = cls.untrained(vocabulary, manifest["sizes"])
            folders.load_weights(classifier.network, folder / folders.WEIGHTS)
            classifier.training.update(manifest["training"])
        return classifier

    def save(self, folder: Path) -> None:
        content = {"sizes": self.sizes, "training": self.training}
        with folders.saving(folder, KIND, FORMAT, content) as staging:
            (staging / _WORDS).write_text(json.dumps(self.vocabulary.entries), encoding="utf-8")
            folders.save_weights(self.network, staging / folders.WEIGHTS)

    def probabilities(self, texts: Iterable[str]) -> list[float]:
        """For each text, the probability that it is polite: 0 is rude, 0.5 neutral. An empty one gets 0.5."""
        if isinstance(texts, str):
            raise TactfulError("probabilities() takes several texts. Put a single one in a list.")
        rows = [self.vocabulary.numbers(words(checked_text(text))) for text in texts]
        scores = self.network.probabilities(rows)
        return [score if row else 0.5 for row, score in zip(rows, scores, strict=True)]
