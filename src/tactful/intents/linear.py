"""A linear classifier on the TF-IDF of character and word n-grams, with or without sentence embeddings."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse, special

from tactful.errors import TactfulError, require
from tactful.intents.classifier import Guess
from tactful.intents.embeddings import Embedder, Floats, open_embedder
from tactful.models.folders import WEIGHTS

_TERMS, _EMBEDDER = "terms.json", "embeddings"
_NGRAMS: dict[str, dict[str, Any]] = {
    "characters": {"analyzer": "char_wb", "ngram_range": (2, 5), "max_features": 60_000},
    "words": {"token_pattern": r"\w+", "ngram_range": (1, 2), "max_features": 40_000},
}
# Chosen on the development sets that docs/research/intents.md names. A saved model depends on them.
_SCALES = {"characters": 1.0, "words": 0.6, "embeddings": 2.0}
_SHARPNESS, _NO_INTENT_MARGIN = 6.0, -0.3
_RANKED = 3
_BATCH = 2000


@dataclass(frozen=True)
class Features:
    vectorisers: Mapping[str, Any]
    embedder: Embedder | None

    @classmethod
    def fit(cls, texts: Sequence[str], embedder: Embedder | None) -> tuple["Features", Any]:
        """The features that these texts call for, and the texts' rows."""
        features = cls({name: _vectoriser(name) for name in _NGRAMS}, embedder)
        try:
            counts = {name: each.fit_transform(texts) for name, each in features.vectorisers.items()}
        except ValueError as error:
            raise TactfulError("The messages hold no words to learn from. Check --column.") from error
        return features, features._joined(counts, texts)

    def __call__(self, texts: Sequence[str]) -> Any:
        return self._joined({name: each.transform(texts) for name, each in self.vectorisers.items()}, texts)

    def _joined(self, counts: Mapping[str, Any], texts: Sequence[str]) -> Any:
        blocks = [_SCALES[name] * counts[name] for name in _NGRAMS]
        if self.embedder:
            blocks.append(sparse.csr_matrix(_SCALES["embeddings"] * self.embedder(texts)))
        return sparse.hstack(blocks, format="csr", dtype=np.float32)


@dataclass(frozen=True)
class LinearClassifier:
    intents: Sequence[str]
    features: Features
    weights: Floats  # A row for each feature, and a column for each intent.
    intercepts: Floats

    def guess(self, texts: Sequence[str]) -> list[list[Guess]]:
        guesses = []
        for start in range(0, len(texts), _BATCH):
            margins = self.features(texts[start : start + _BATCH]) @ self.weights + self.intercepts
            # "None of them" competes too, so a message that is far from every intent gets little confidence.
            with_none = np.pad(margins, ((0, 0), (0, 1)), constant_values=_NO_INTENT_MARGIN)
            for shares in special.softmax(_SHARPNESS * with_none, axis=1)[:, :-1]:
                best = np.argsort(-shares, kind="stable")[:_RANKED]
                guesses.append([Guess(self.intents[index], float(shares[index])) for index in best])
        return guesses

    def settings(self) -> dict[str, Any]:
        embedder = self.features.embedder
        return {"classifier": "embeddings", "base": embedder.name} if embedder else {"classifier": "tfidf"}

    def write(self, folder: Path) -> None:
        vectorisers = self.features.vectorisers
        terms = {name: each.get_feature_names_out().tolist() for name, each in vectorisers.items()}
        (folder / _TERMS).write_text(json.dumps(terms), encoding="utf-8")
        arrays = {"weights": self.weights, "intercepts": self.intercepts}
        arrays |= {name: each.idf_ for name, each in vectorisers.items()}
        (folder / WEIGHTS).write_bytes(require("safetensors.numpy", "train").save(arrays))
        if self.features.embedder:
            self.features.embedder.write(folder / _EMBEDDER)

    @classmethod
    def read(cls, folder: Path, manifest: Mapping[str, Any]) -> "LinearClassifier":
        arrays = require("safetensors.numpy", "train").load((folder / WEIGHTS).read_bytes())
        terms = json.loads((folder / _TERMS).read_bytes())
        vectorisers = {name: _vectoriser(name, terms[name]) for name in _NGRAMS}
        for name, vectoriser in vectorisers.items():
            vectoriser.idf_ = arrays[name]
        embedder = None
        if manifest["classifier"] == "embeddings":
            # A path that is not a folder would be looked up on the hub.
            embedder = open_embedder(str((folder / _EMBEDDER).resolve(strict=True)))
        features, intents = Features(vectorisers, embedder), manifest["intents"]
        shape = (features(["hello"]).shape[1], len(intents))
        if arrays["weights"].shape != shape or arrays["intercepts"].shape != shape[1:]:
            raise ValueError("its weights do not fit its terms and intents")
        return cls(intents, features, arrays["weights"], arrays["intercepts"])


def _vectoriser(name: str, terms: Sequence[str] | None = None) -> Any:
    return require("sklearn.feature_extraction.text", "train").TfidfVectorizer(
        preprocessor=_plain, sublinear_tf=True, dtype=np.float32, vocabulary=terms, **_NGRAMS[name]
    )


def _plain(text: str) -> str:
    """Without the case and punctuation that people type or leave out at will."""
    folded = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())
    return re.sub('[.,!?;:"“”()]', " ", folded)
