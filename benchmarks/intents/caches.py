"""Embedding and restyling are most of the cost, so each text goes through them once."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path

import numpy as np

from tactful import restyling
from tactful._storage import cache_folder
from tactful.cli.inputs.augment_files import packed_variants, unpacked_variants
from tactful.intents.embeddings import open_embedder
from tactful.measure.analysis import Analysis
from tactful.measure.notices import notices_about
from tactful.models import encoder, judge, reworder
from tactful.restyling import StyleScores
from tactful.restyling.augmentation import STYLES, Augmenter, Variant, build_augmenter
from tactful.restyling.checks import fault_in_restyle
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_CHECKED = 30


class StoredEmbedder:
    def __init__(self) -> None:
        self._embed = open_embedder()
        self.name, self.write = self._embed.name, self._embed.write

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        # The model is uncased, so texts that differ only in case share one embedding.
        rows = _stored(
            self.name, [text.lower() for text in texts], lambda text: self._embed([text]).tobytes()
        )
        return np.array([np.frombuffer(row, np.float32) for row in rows])


def variants(texts: Sequence[str], seed: int) -> list[list[Variant]]:
    """The texts that `tactful augment --engine edits` makes. They have no scores."""
    augment = build_augmenter(seed=seed, engine="edits")
    rows = _stored(f"restyled {restyler_version()} {seed}", texts, partial(_restyled, augment))
    made = [json.loads(row) for row in rows]
    for text, each in list(zip(texts, made, strict=True))[:: len(texts) // _CHECKED + 1]:
        if each != [variant.text for variant in augment(text)]:
            raise RuntimeError(f"The benchmark no longer restyles {text!r} as `tactful augment` does.")
    unscored = StyleScores(0, 0, 0)
    return [
        [Variant(text, style, unscored) for text, style in zip(each, STYLES, strict=True)] for each in made
    ]


def whole_variants(texts: Sequence[str], engine: str) -> list[list[Variant]]:
    """The same from any built-in engine, with the warnings that `augment` selects by."""
    graphs = (reworder.SHIPPED / reworder.READER, judge.SHIPPED / judge.GRAPH)
    models = hashlib.sha256(b"".join(path.read_bytes() for path in graphs)).hexdigest()[:12]
    augment = build_augmenter(engine=engine)
    job = f"{engine} {restyler_version()} {models}"
    rows = _stored(job, texts, lambda text: json.dumps(packed_variants(augment, text)))
    return [unpacked_variants(json.loads(row)) for row in rows]


def _restyled(augment: Augmenter, text: str) -> str:
    """The augmenter's steps, less the scoring of each result, which is half of its time."""
    source = Source(Analysis.of(text), ())
    before, made = StyleScores.of(source.analysis), [text]
    for restyler in augment.restylers:
        task = restyler._task(source, before, 0)
        left_alone = notices_about(source.message) or task.target == before
        proposal = Proposal(source, () if left_alone else restyler.engine(task).edits)
        made.append(text if fault_in_restyle(proposal) else proposal.after.message.text)
    return json.dumps(made)


@cache
def restyler_version() -> str:
    """A hash of the restyler's code and tables, and of the encoder that steers it."""
    folder = Path(restyling.__file__).parent
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    content = b"".join(path.read_bytes() for path in (*files, encoder.SHIPPED / encoder.GRAPH))
    return hashlib.sha256(content).hexdigest()[:12]


def _stored(job: str, texts: Sequence[str], compute: Callable[[str], str | bytes]) -> list:
    cache_folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_folder() / "intent-benchmarks.sqlite", timeout=600)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS done (job TEXT, text TEXT, value, PRIMARY KEY (job, text))")
        known = {}
        for text in dict.fromkeys(texts):
            if row := store.execute(
                "SELECT value FROM done WHERE job = ? AND text = ?", (job, text)
            ).fetchone():
                known[text] = row[0]
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for start in range(0, len(new), 500):
            computed = {text: compute(text) for text in new[start : start + 500]}
            with store:
                store.executemany(
                    "REPLACE INTO done VALUES (?, ?, ?)", ((job, *each) for each in computed.items())
                )
            known |= computed
    return [known[text] for text in texts]
