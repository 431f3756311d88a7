"""Halves the file of a trained judge, or of a reworder's reader, as the shipped ones are halved."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from tactful.errors import TactfulError
from tactful.models import judge, reworder
from tactful.models.shipped import opening, read_vocabulary
from tactful.models.wording import AIMS, LONGEST, to_pieces
from tactful.train.exporting import read_graph, write_graph
from tactful.train.pairs import Pair, changed_words, written_pairs
from tactful.train.rounding import coarsen

# The finest steps at which the two models together stay within 140 MB.
_JUDGE_STEP, _READER_STEP = 0.25, 0.3
_PIECES_SEEN = 9000  # About three times the widest layer.

Feed = dict[str, np.ndarray]


def pack(folder: Path) -> None:
    pairs = [pair for pair in written_pairs() if pair.is_reworded]
    random.Random(0).shuffle(pairs)
    if (folder / judge.GRAPH).is_file():
        kind, path, feeds, step = "judge", folder / judge.GRAPH, _judged(folder, pairs), _JUDGE_STEP
    elif (folder / reworder.READER).is_file():
        kind, path, feeds, step = "reworder", folder / reworder.READER, _read(folder, pairs), _READER_STEP
    else:
        raise TactfulError(
            f"{folder} holds no judge and no reworder. Name a folder that `tactful train` made."
        )
    with opening(kind, folder):
        model, seen = read_graph(path), list(_enough(feeds))
    coarsen(model, seen, step)
    write_graph(model, path)


def _enough(feeds: Iterator[Feed]) -> Iterator[Feed]:
    pieces = 0
    while pieces < _PIECES_SEEN:
        yield (feed := next(feeds))
        pieces += feed["pieces"].shape[1]


def _judged(folder: Path, pairs: Sequence[Pair]) -> Iterator[Feed]:
    tokenizer = read_vocabulary(folder)
    for pair in pairs:
        pieces, novelty = judge.to_pieces(pair.source, pair.target, tokenizer)
        if len(pieces) <= judge.LONGEST:
            yield _feed(pieces=[pieces], novelty=[novelty], aim=[AIMS.index(pair.aim)])


def _read(folder: Path, pairs: Sequence[Pair]) -> Iterator[Feed]:
    tokenizer = read_vocabulary(folder)
    with np.load(folder / reworder.PIECES, allow_pickle=False) as stored:
        vectors = stored["pieces"] * stored["scales"]
    for number, pair in enumerate(pairs):
        changed = [
            (start, end) for start, end, is_changed in changed_words(pair.source, pair.target) if is_changed
        ]
        pieces, hints = to_pieces(pair.source, changed if number % 3 else None, tokenizer)
        if len(pieces) <= LONGEST:
            yield _feed(hints=[hints], aim=[AIMS.index(pair.aim)]) | {"pieces": vectors[None, pieces]}


def _feed(**inputs: object) -> Feed:
    return {name: np.array(values, dtype=np.int64) for name, values in inputs.items()}
