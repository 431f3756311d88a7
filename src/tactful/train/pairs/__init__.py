"""Sentence pairs: a source, and what it should become for an aim. All are model-written or model-labelled."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from tactful.datasets.sentences import key_of, sentences_by_key
from tactful.models.wording import Verdict

FINE, DROP, UNKNOWN = "=", "-", "?"
_FOLDER = Path(__file__).parent
_MARKS, _REAL = _FOLDER / "marks", _FOLDER / "real.tsv"
_RATINGS = ("politeness", "emotion")
_WORD = re.compile(r"\w+(?:['’]\w+)*|[^\w\s]+")


@dataclass(frozen=True)
class Pair:
    aim: str
    kind: str
    source: str
    target: str  # Or FINE, DROP, or UNKNOWN where it needs work that takes context.
    politeness: float | None = None
    real: bool = False
    emotion: float | None = None

    @property
    def is_reworded(self) -> bool:
        return self.target not in (FINE, DROP, UNKNOWN)


@dataclass(frozen=True)
class Marked:
    aim: str
    source: str
    wording: str
    marks: tuple[str, ...]  # Of Verdict's fields, one from each marker.

    @property
    def mark(self) -> str:
        """The gravest."""
        return max(self.marks, key=Verdict._fields.index)


def is_held_out(source: str, one_in: int = 32) -> bool:
    """Whether a sentence is in the development split, which no model trains on. The judge's is larger."""
    return int(key_of(source), 16) % one_in == 0


def project_pairs(held_out: bool = False) -> list[Pair]:
    """The written pairs, and those of real sentences, which need the corpora."""
    return [*written_pairs(held_out), *_pairs_in(_REAL, held_out)]


def written_pairs(held_out: bool = False) -> list[Pair]:
    return [
        pair for path in sorted(_FOLDER.glob("*.tsv")) if path != _REAL for pair in _pairs_in(path, held_out)
    ]


def project_marks(held_out: bool = False) -> list[Marked]:
    return [
        Marked(row["aim"], source, row["wording"], tuple(row["marks"].split()))
        for path in sorted(_MARKS.glob("*.tsv"))
        for source, row in sourced_rows(path)
        if is_held_out(source, one_in=8) == held_out
    ]


def _pairs_in(path: Path, held_out: bool) -> Iterator[Pair]:
    for source, row in sourced_rows(path):
        if is_held_out(source) == held_out:
            ratings = {name: float(row[name]) for name in _RATINGS if row.get(name)}
            yield Pair(row["aim"], row["kind"], source, row["target"], real=path == _REAL, **ratings)


def sourced_rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row with its source: its own, or the corpus sentence that its key names."""
    with path.open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield sentences_by_key()[row["key"]] if "key" in row else row["source"], row


def changed_words(source: str, target: str) -> list[tuple[int, int, bool]]:
    """The offsets of each word of the source, and whether the target changes it or adds words before it."""
    words = list(_WORD.finditer(source))
    before, after = ([word.lower().replace("’", "'") for word in _WORD.findall(t)] for t in (source, target))
    changed: set[int] = set()
    for kind, first, stop, _, _ in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            changed.update(range(first, max(stop, first + bool(first))))
    return [(*word.span(), index in changed) for index, word in enumerate(words)]
