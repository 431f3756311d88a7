"""A classifier with its out-of-scope threshold, as it is saved and used."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tactful.intents.classifier import FORMAT, KIND, MAX_CHARACTERS, Classifier, Prediction, readable
from tactful.intents.generative import GenerativeClassifier
from tactful.intents.linear import LinearClassifier
from tactful.measure.notices import Notice
from tactful.models.folders import opening, saving


@dataclass(frozen=True)
class IntentModel:
    """Not for several threads at once."""

    classifier: Classifier
    threshold: float

    def __call__(self, text: str) -> Prediction:
        if not text.strip():
            return Prediction(None, 0.0, warnings=(Notice("no-text", "The message is empty."),))
        prediction = Prediction.of(self.classifier.guess([readable(text)])[0], self.threshold)
        if len(text.strip()) > MAX_CHARACTERS:
            cut = Notice("too-long", f"Only the first {MAX_CHARACTERS:,} characters were read.")
            return replace(prediction, warnings=(cut,))
        return prediction

    def save(self, folder: Path, training: Mapping[str, Any]) -> None:
        content = self.classifier.settings() | {"threshold": self.threshold, "training": training}
        with saving(folder, KIND, FORMAT, content | {"intents": list(self.classifier.intents)}) as staging:
            self.classifier.write(staging)

    @classmethod
    def load(cls, folder: Path) -> "IntentModel":
        with opening(folder, KIND, FORMAT) as manifest:
            intents, threshold, name = (
                manifest["intents"],
                float(manifest["threshold"]),
                manifest["classifier"],
            )
            if not (isinstance(intents, list) and intents and all(isinstance(each, str) for each in intents)):
                raise ValueError("its intents are not a list of names")
            if not 0 <= threshold <= 1:
                raise ValueError("its threshold is not from 0 to 1")
            if name not in ("embeddings", "tfidf", "lora"):
                raise ValueError(f"there is no classifier named {name!r}")
            reader = GenerativeClassifier if name == "lora" else LinearClassifier
            return cls(reader.read(folder, manifest), threshold)
