"""A fitted feature model: its predictions, what each group adds to them, and its folder.

The folder holds `model.json` and the archive of arrays that it names by checksum. A new archive is written
beside the old one and `model.json` is replaced last, so an interrupted save leaves the old model whole.
"""

import hashlib
import io
import json
import math
import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tactful._storage import atomic_path, read_document, write_document
from tactful.errors import TactfulError
from tactful.measure.formality_features.groups import GROUPS, WordKnowledge, describe, group_of
from tactful.measure.formality_features.parsing import parse_messages
from tactful.measure.formality_features.vectors import WordVectors

KIND, FORMAT = "formality-features", 1
MANIFEST = "model.json"

_ARCHIVE = re.compile(r"arrays-[0-9a-f]{16}\.npz")
_LARGEST_NUMBER = 1e30  # Below this, no sum of products can overflow.


@dataclass(frozen=True, eq=False)
class Regression:
    """rating = intercept + weights . (min(features, ceilings) - means)"""

    weights: NDArray[np.float64]
    means: NDArray[np.float64]
    ceilings: NDArray[np.float64]
    intercept: float
    lowest: float
    highest: float


@dataclass(frozen=True, eq=False)
class FeatureModel:
    names: Sequence[str]
    regression: Regression
    knowledge: WordKnowledge
    training: Mapping[str, Any]  # How it was made, for people to read.

    def predict(self, text: str) -> float:
        """The formality of a message, kept within the scale of the training ratings."""
        return min(self.regression.highest, max(self.regression.lowest, sum(self.explain(text).values())))

    def explain(self, text: str) -> dict[str, float]:
        """How far each group moves a message from "intercept", the mean training rating."""
        (message,) = parse_messages([text])
        fit = self.regression
        if not message.sentences:
            return dict.fromkeys(self._baselines, 0.0) | {"intercept": fit.intercept}
        parts = {group: -baseline for group, baseline in self._baselines.items()}
        for name, value in describe(message, list(parts), self.knowledge).items():
            if (column := self._columns.get(name)) is not None:
                parts[group_of(name)] += float(fit.weights[column] * min(value, fit.ceilings[column]))
        return parts | {"intercept": fit.intercept}

    def save(self, folder: Path) -> None:
        check_destination(folder)
        fit, lexicon, vectors = self.regression, self.knowledge.lexicon or {}, self.knowledge.vectors
        content = io.BytesIO()
        np.savez_compressed(
            content,
            names=_pack(self.names),
            weights=fit.weights,
            means=fit.means,
            ceilings=fit.ceilings,
            lexicon_words=_pack(list(lexicon)),
            lexicon_scores=np.array(list(lexicon.values()), np.float64),
            vector_words=_pack(vectors.words if vectors else []),
            vectors=vectors.matrix if vectors else np.zeros((0, 0), np.float32),
        )
        archive = _archive_name(content.getvalue())
        manifest = {
            "arrays": archive,
            "intercept": fit.intercept,
            "lowest": fit.lowest,
            "highest": fit.highest,
        }
        try:
            folder.mkdir(exist_ok=True)
            with atomic_path(folder / archive) as partial:
                partial.write_bytes(content.getvalue())
            write_document(folder / MANIFEST, KIND, FORMAT, manifest | {"training": self.training})
            for file in folder.iterdir():
                if _ARCHIVE.fullmatch(file.name) and file.name != archive:
                    file.unlink()
        except OSError as error:
            raise TactfulError(f"Cannot write {folder}: {error.strerror}. Check the permissions.") from error

    @classmethod
    def load(cls, folder: str | PathLike[str]) -> "FeatureModel":
        folder = Path(folder)
        if not (folder / MANIFEST).is_file():
            raise TactfulError(
                f"{folder} is not a formality feature model: it has no {MANIFEST}. "
                "Check the path, or make one with `tactful train formality-features`."
            )
        manifest = read_document(folder / MANIFEST, KIND, FORMAT)
        try:
            return _restore(manifest, _read_archive(folder, manifest["arrays"]))
        except (OSError, ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise TactfulError(
                f"The model in {folder} is damaged: {cause}. Restore it or train it again."
            ) from error

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.names)}

    @cached_property
    def _baselines(self) -> dict[str, float]:
        """What each group adds for the average training message."""
        owners = np.array([group_of(name) for name in self.names])
        products = self.regression.weights * self.regression.means
        return {group: float(products[owners == group].sum()) for group in GROUPS if group in owners}


def check_destination(folder: Path) -> None:
    """Refuse a place where a model cannot be saved, or would replace something else."""
    if not folder.parent.is_dir():
        raise TactfulError(
            f"Cannot write {folder}: the folder {folder.parent} does not exist. Create it first."
        )
    if folder.exists() and not folder.is_dir():
        raise TactfulError(f"{folder} is a file. Name a folder for the model.")
    manifest = folder / MANIFEST
    if manifest.exists():
        try:
            ours = read_document(manifest, KIND, FORMAT).get("kind") == KIND
        except TactfulError:
            ours = False
        if not ours:
            raise TactfulError(
                f"{manifest} is not a formality feature model. Remove it, or name another folder."
            )


def _archive_name(content: bytes) -> str:
    return f"arrays-{hashlib.sha256(content).hexdigest()[:16]}.npz"


def _read_archive(folder: Path, name: object) -> dict[str, NDArray[Any]]:
    if not isinstance(name, str) or not _ARCHIVE.fullmatch(name):
        raise ValueError("'arrays' must name an archive in the folder")
    content = (folder / name).read_bytes()
    if _archive_name(content) != name:
        raise ValueError(f"{name} does not match its checksum")
    with np.load(io.BytesIO(content), allow_pickle=False) as archive:
        return dict(archive)


def _restore(manifest: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> FeatureModel:
    def numbers(key: str, rows: Sequence[str], dimensions: int = 1) -> NDArray[Any]:
        array = arrays[key]
        shaped = array.dtype.kind == "f" and array.ndim == dimensions and len(array) == len(rows)
        if not shaped or not (abs(array) < _LARGEST_NUMBER).all():
            raise ValueError(f"'{key}' must hold {len(rows):,} rows of finite numbers")
        return array

    def number(key: str) -> float:
        value = manifest[key]
        if type(value) not in (int, float) or abs(value) > _LARGEST_NUMBER or math.isnan(value):
            raise ValueError(f"'{key}' must be a finite number")
        return float(value)

    names, scored, embedded = (_unpack(arrays[key]) for key in ("names", "lexicon_words", "vector_words"))
    if not names or not set(map(group_of, names)) <= set(GROUPS):
        raise ValueError("its features are not of the known groups")
    weights, means, ceilings = (numbers(key, names) for key in ("weights", "means", "ceilings"))
    fit = Regression(weights, means, ceilings, number("intercept"), number("lowest"), number("highest"))
    if fit.lowest > fit.highest:
        raise ValueError("'lowest' is above 'highest'")
    lexicon = dict(zip(scored, numbers("lexicon_scores", scored).tolist(), strict=True))
    vectors = WordVectors(embedded, numbers("vectors", embedded, 2))
    return FeatureModel(names, fit, WordKnowledge(lexicon, vectors), manifest.get("training", {}))


def _pack(strings: Sequence[str]) -> NDArray[np.uint8]:
    """NumPy's own strings are padded to the longest, or else pickled."""
    return np.frombuffer(json.dumps(list(strings)).encode(), np.uint8)


def _unpack(packed: NDArray[Any]) -> list[str]:
    strings = json.loads(packed.tobytes())
    if not isinstance(strings, list) or not all(isinstance(string, str) for string in strings):
        raise ValueError("a list of words holds something else")
    return strings
