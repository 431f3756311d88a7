"""Runs the judge with ONNX Runtime: whether another wording of a sentence says what the sentence did."""

from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tactful.models.heads import softmax
from tactful.models.sessions import open_session, wants_gpu
from tactful.models.shipped import WEIGHTS, chosen_folder, opening, read_manifest, read_vocabulary
from tactful.models.wording import AIMS, Verdict

if TYPE_CHECKING:
    from tokenizers import Tokenizer

FORMAT = 1
GRAPH = "judge.onnx.gz"
SHIPPED = WEIGHTS / "judge"
LONGEST = 160  # Pieces in both wordings together.
PADDING, _START, _BETWEEN = range(3)


def to_pieces(source: str, wording: str, tokenizer: "Tokenizer") -> tuple[list[int], list[int]]:
    """Piece ids, and for each whether both wordings have it (0), the source alone (1) or the other (2)."""
    # The tokenizer refuses half an emoji.
    texts = (text.replace("’", "'").encode(errors="replace").decode() for text in (source, wording))
    old, new = (tokenizer.encode(text, add_special_tokens=False).ids for text in texts)
    novelty = [0, *(int(piece not in new) for piece in old), 0, *(2 * (piece not in old) for piece in new), 0]
    return [_START, *old, _BETWEEN, *new, _BETWEEN], novelty


class Judge:
    """Safe across threads. Each pair runs alone, since a batch would share its quantisation scale."""

    def __init__(self, folder: Path) -> None:
        read_manifest("judge", folder, FORMAT)
        on_gpu = wants_gpu()
        with opening("judge", folder):
            self._tokenizer = read_vocabulary(folder)
            self._session = open_session(folder / GRAPH, on_gpu)
        # A wording is judged to rank it, and again when it meets the checks.
        self.verdict = lru_cache(maxsize=1024)(self._verdict)

    def _verdict(self, source: str, wording: str, aim: str) -> Verdict:
        """An empty wording drops the sentence. What is too long to read is taken to have changed."""
        pieces, novelty = to_pieces(source, wording, self._tokenizer)
        if len(pieces) > LONGEST:
            return Verdict(0.0, 0.0, 0.0, 1.0)
        inputs = {"pieces": [pieces], "novelty": [novelty], "aim": [AIMS.index(aim)]}
        (logits,) = self._session.run(None, {name: np.array(v, dtype=np.int64) for name, v in inputs.items()})
        return Verdict(*softmax(logits[0], axis=0).tolist())


def default_judge() -> Judge:
    """The shipped judge, or the one in the folder that TACTFUL_JUDGE names."""
    return _load(chosen_folder("judge", SHIPPED))


@cache
def _load(folder: Path) -> Judge:
    return Judge(folder)
