import gzip

import numpy as np
import pytest

from tactful.errors import TactfulError
from tactful.measure.formality_features.vectors import WordVectors

pytestmark = pytest.mark.needs_module("gensim")

ROWS = b"cat 1 2\ndog 3 4\n"
BINARY = b"2 2\ncat " + np.array([1, 2], "<f4").tobytes() + b"dog " + np.array([3, 4], "<f4").tobytes()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("word2vec.txt", b"2 2\n" + ROWS),
        ("glove.txt", ROWS),
        ("repeats.txt", b"cat 1 2\n" + ROWS),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY, mtime=0)),
    ],
)
def test_reads_published_formats(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = WordVectors.read(tmp_path / name)
    assert (vectors.words, vectors.matrix.tolist()) == (["cat", "dog"], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    "content", [None, b"", b"some plain prose\n", b"cat nan 1\n", b"3 2\n" + ROWS, b"a\nb\n"]
)
def test_refuses_other_files(tmp_path, content):
    if content is not None:
        (tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(TactfulError, match="Cannot read word vectors"):
        WordVectors.read(tmp_path / "vectors.txt")


def test_training_follows_the_seed():
    first, again, other = (WordVectors.train([["The", "cat", "sat"]] * 20, seed).matrix for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_training_on_too_little_gives_no_words():
    assert not WordVectors.train([["once"]]).average(["once"]).any()
