"""Word vectors: trained with word2vec, or read from a file that the user names."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tactful.errors import TactfulError, require
from tactful.measure.formality_features.parsing import EXTRA

DIMENSIONS = 100
# Published files list the most frequent words first, and a model folder keeps a copy of the vectors.
MOST_WORDS = 100_000


class WordVectors:
    def __init__(self, words: Sequence[str], matrix: NDArray[np.float32]) -> None:
        self.words = list(words)
        self.matrix = matrix
        self._rows = {word: row for row, word in enumerate(words)}

    def average(self, words: Iterable[str]) -> NDArray[np.float64]:
        """Each word is looked up as written, then in lower case. One with no vector is skipped."""
        rows = (self._rows.get(word, self._rows.get(word.lower())) for word in words)
        known = self.matrix[[row for row in rows if row is not None]]
        return np.asarray(known.sum(axis=0, dtype=np.float64) / max(len(known), 1))

    @classmethod
    def train(cls, sentences: Iterable[Sequence[str]], seed: int = 0) -> "WordVectors":
        lowered = [[token.lower() for token in sentence] for sentence in sentences]
        # A second worker would make the result depend on timing.
        model = require("gensim.models", EXTRA).Word2Vec(
            vector_size=DIMENSIONS, min_count=3, epochs=10, workers=1, seed=seed
        )
        model.build_vocab(lowered)
        if not model.wv.index_to_key:
            return cls([], np.zeros((0, DIMENSIONS), np.float32))
        model.train(lowered, total_examples=len(lowered), epochs=model.epochs)
        return cls(model.wv.index_to_key, model.wv.get_normed_vectors())

    @classmethod
    def read(cls, path: Path) -> "WordVectors":
        """Read word2vec's text or binary (.bin) format, or GloVe's, plain or gzipped."""
        keyed_vectors = require("gensim.models", EXTRA).KeyedVectors
        binary = ".bin" in path.suffixes
        try:
            # gensim would fetch a name that looks like an address. An absolute path never does.
            local = str(path.resolve(strict=True))
            with require("gensim.utils", EXTRA).open(local, "rb") as stream:
                header = stream.readline(100).split()
            headed = binary or (len(header) == 2 and all(map(bytes.isdigit, header)))
            loaded = keyed_vectors.load_word2vec_format(
                local, binary=binary, no_header=not headed, limit=MOST_WORDS, unicode_errors="replace"
            )
            # gensim leaves an empty row for each word that the file repeats.
            words = [word for word in loaded.index_to_key if word is not None]
            matrix = loaded.vectors[: len(words)]
            if not matrix.size or not np.isfinite(matrix).all():
                raise ValueError("it holds no vectors, or a value that is not a number")
        except (OSError, ValueError, EOFError, TypeError, MemoryError) as error:
            raise TactfulError(
                f"Cannot read word vectors from {path}: {str(error)[:200]!r}. "
                "Name a file in word2vec's text or binary (.bin) format, or in GloVe's."
            ) from error
        return cls(words, matrix)
