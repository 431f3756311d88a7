"""Runs the reworder with ONNX Runtime: other wordings of one sentence, by beam search."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tactful.models.heads import Floats
from tactful.models.sessions import open_session, wants_gpu
from tactful.models.shipped import WEIGHTS, chosen_folder, opening, read_manifest, read_vocabulary
from tactful.models.wording import AIMS, COMMON_PIECES, END, LONGEST, START, Spans, to_pieces

FORMAT = 1
READER, WRITER, PIECES = "reader.onnx.gz", "writer.onnx", "pieces.npz"
SHIPPED = WEIGHTS / "reworder"

_BEAMS = 4
_HOPELESS = 6.0  # A beam this far below a finished wording, in log-probability, is given up.
_STEM = 4  # Letters that another form or spelling of a word is taken to share with it.


class Wording(NamedTuple):
    text: str
    surprise: float  # The negative log of its probability.


class Reworder:
    """Safe across threads. A sentence runs alone, so its wordings never depend on a batch."""

    def __init__(self, folder: Path) -> None:
        read_manifest("reworder", folder, FORMAT)
        on_gpu = wants_gpu()
        with opening("reworder", folder):
            self._tokenizer = read_vocabulary(folder)
            self._reader, self._writer = (open_session(folder / name, on_gpu) for name in (READER, WRITER))
            with np.load(folder / PIECES, allow_pickle=False) as stored:
                self._pieces, self._scales = stored["pieces"], stored["scales"]
        self._common = self._vectors(np.arange(COMMON_PIECES))
        self._by_stem = defaultdict(list)
        for piece, number in self._tokenizer.get_vocab().items():
            self._by_stem[_stem(piece)].append(number)

    def reword(self, text: str, aim: str, guesses: Sequence[Spans | None]) -> list[Wording]:
        """Wordings, the likeliest first, under each guess at the trouble. Too long a text has none."""
        told = [to_pieces(text, guess, self._tokenizer) for guess in guesses]
        source, hints = told[0][0], list(dict.fromkeys(tuple(hints) for _, hints in told))
        if len(source) > LONGEST:
            return []
        inputs = {"pieces": self._vectors(np.array([source])), "hints": np.array(hints, dtype=np.int64)}
        memory = self._reader.run(None, inputs | {"aim": np.array([AIMS.index(aim)], dtype=np.int64)})
        best: dict[str, Wording] = {}
        found = self._search(memory, self._offered(source), len(source) * 3 // 2 + 8)
        for wording in sorted(found, key=lambda wording: wording.surprise):
            best.setdefault(wording.text, wording)
        best.pop(text, None)
        least = min((wording.surprise for wording in best.values()), default=0.0)
        return [wording for wording in best.values() if wording.surprise <= least + _HOPELESS]

    def _vectors(self, pieces: np.ndarray) -> Floats:
        vectors: Floats = self._pieces[pieces] * self._scales[pieces]
        return vectors

    def _offered(self, source: list[int]) -> np.ndarray:
        """A rare piece may be written only if the source has it, or a word that begins alike."""
        stems = {_stem(self._tokenizer.id_to_token(piece) or "") for piece in source}
        akin = {piece for stem in stems for piece in self._by_stem[stem] if piece >= COMMON_PIECES}
        return np.array([*range(COMMON_PIECES), *sorted(akin)])

    def _search(self, memory: list[Floats], offered: np.ndarray, longest: int) -> list[Wording]:
        """A beam search for each guess, all in step. A wording that does not end in time is left out."""
        guesses, heads, _, width = memory[-1].shape
        names = [entry.name for entry in self._writer.get_inputs()]
        vectors = np.concatenate([self._common, self._vectors(offered[COMMON_PIECES:])])
        past = [np.zeros((guesses, heads, 0, width), dtype=np.float32)] * len(memory)
        written = np.tile([END, START], (guesses, 1))
        surprises, parents = np.zeros((guesses, 1)), np.arange(guesses)
        finished: list[Wording] = []
        best = np.full((guesses, 1), np.inf)
        for position in range(longest):
            step = [
                self._vectors(written[:, position]),
                np.array([position]),
                parents,
                vectors,
                *memory,
                *past,
            ]
            chances, *past = self._writer.run(None, dict(zip(names, step, strict=True)))
            if position == 0:
                continue
            totals = surprises.reshape(-1, 1) - chances
            ends = totals[:, END].reshape(guesses, -1).copy()
            totals[:, : END + 2] = np.inf
            totals = totals.reshape(guesses, -1)
            kept = np.argpartition(totals, _BEAMS, axis=1)[:, :_BEAMS]
            surprises = np.take_along_axis(totals, kept, axis=1)
            is_done = ends < surprises.max(axis=1, keepdims=True)
            for row in np.flatnonzero(is_done):
                text = self._tokenizer.decode(written[row, 2:].tolist()).strip()
                finished.append(Wording(text, float(ends.flat[row])))
            best = np.minimum(best, np.where(is_done, ends, np.inf).min(axis=1, keepdims=True))
            if (surprises > best + _HOPELESS).all():
                break
            parents = (kept // len(offered) + np.arange(guesses)[:, None] * ends.shape[1]).ravel()
            written = np.column_stack([written[parents], offered[kept.ravel() % len(offered)]])
        return finished


def default_reworder() -> Reworder:
    """The shipped reworder, or the one in the folder that TACTFUL_REWORDER names."""
    return _load(chosen_folder("reworder", SHIPPED))


@cache
def _load(folder: Path) -> Reworder:
    return Reworder(folder)


def _stem(piece: str) -> str:
    return piece.removeprefix("Ġ").lower()[:_STEM]
