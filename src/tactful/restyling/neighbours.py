"""Whether a variant still means its intent, going by the labelled examples that it is most like."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

import numpy as np
from scipy import sparse

from tactful.english.inflection import stem
from tactful.english.terse import SMALL_WORDS
from tactful.english.words import AUXILIARIES, NEGATIONS

_BATCH = 500
_TIE = 1e-6
_DENIALS = NEGATIONS | {word.replace("'", "") for word in AUXILIARIES if word.endswith("n't")}


def strays(examples: Sequence[tuple[str, Hashable]], variants: Sequence[tuple[str, Hashable]]) -> list[bool]:
    """For each (words, label) variant, whether another label's example is nearer than any of its own.

    Nearness is the cosine of key words' TF-IDF. Words are in lower case, with no punctuation.
    """
    uses = Counter(key for words, _ in examples for key in _keys(words))
    columns = dict(zip(uses, count()))
    rarity = 1 + np.log(len(examples) / np.array([*uses.values()], dtype=float))

    def vectors(rows: Sequence[tuple[str, Hashable]]) -> sparse.csr_matrix:
        cells = [(n, columns[key]) for n, (words, _) in enumerate(rows) for key in _keys(words) & uses.keys()]
        row, column = np.array(cells, dtype=int).reshape(-1, 2).T
        lengths = np.sqrt(np.bincount(row, rarity[column] ** 2))
        return sparse.csr_matrix((rarity[column] / lengths[row], (row, column)), (len(rows), len(columns)))

    numbers = {label: number for number, (_, label) in enumerate(examples)}
    labels, known = np.array([numbers[label] for _, label in examples]), vectors(examples).T.tocsr()

    def marks() -> Iterator[bool]:
        for start in range(0, len(variants), _BATCH):
            batch = variants[start : start + _BATCH]
            found = vectors(batch) @ known
            for (_, label), first, stop in zip(batch, found.indptr, found.indptr[1:], strict=False):
                nearness, is_own = found.data[first:stop], labels[found.indices[first:stop]] == numbers[label]
                yield bool(nearness.max(initial=0) > nearness[is_own].max(initial=0) + _TIE)

    return list(marks())


def _keys(words: str) -> set[str]:
    plain = ("not" if word in _DENIALS else word for word in words.split())
    return {stem(word) for word in plain if word == "not" or word not in SMALL_WORDS}
