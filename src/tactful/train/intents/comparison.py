"""Whether an augmented training set beats the original one, on messages that neither was made from."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tactful.intents.classifier import Classifier

Examples = Sequence[tuple[str, str]]
Marks = NDArray[np.bool_]

FOLDS = 5
_ENOUGH = 3000  # Held-out messages. Further folds would cost minutes, and narrow the interval little.
_Z = 1.96


class Trial(NamedTuple):
    original: Examples
    augmented: Examples
    test: Examples


@dataclass(frozen=True, slots=True)
class Comparison:
    """Counts of test messages: all, those that the original set got right, and those that changed."""

    messages: int
    right: int
    won: int
    lost: int

    @classmethod
    def of(cls, before: Marks, after: Marks) -> "Comparison":
        return cls(len(before), *(int(each.sum()) for each in (before, after & ~before, before & ~after)))

    @property
    def before(self) -> float:
        return self.right / self.messages

    @property
    def after(self) -> float:
        return (self.right + self.won - self.lost) / self.messages

    @property
    def interval(self) -> tuple[float, float]:
        """95%, of `after - before`. Bonett and Price's: unlike a bootstrap, it is wide when few change."""
        size = self.messages + 2
        won, lost = (self.won + 1) / size, (self.lost + 1) / size
        spread = _Z * math.sqrt((won + lost - (won - lost) ** 2) / size)
        return max(-1.0, won - lost - spread), min(1.0, won - lost + spread)


def compare(train: Callable[[Examples], Classifier], trials: Iterable[Trial]) -> Comparison:
    pairs = [[marked(train(rows), test) for rows in (original, more)] for original, more, test in trials]
    return Comparison.of(*np.concatenate(pairs, axis=1))


def marked(classifier: Classifier, test: Examples) -> Marks:
    guesses = classifier.guess([text for text, _ in test])
    return np.array(
        [bool(each) and each[0].intent == intent for each, (_, intent) in zip(guesses, test, strict=True)]
    )


def held_out_rows(examples: Examples, seed: int) -> Iterator[set[int]]:
    """The rows of each fold. Repeats of a text stay together, and an intent's only text is never held out."""
    rows_of: dict[str, list[int]] = defaultdict(list)
    for row, (text, _) in enumerate(examples):
        rows_of[text].append(row)
    groups_of = defaultdict(list)
    for text in random.Random(seed).sample(sorted(rows_of), len(rows_of)):
        groups_of[examples[rows_of[text][0]][1]].append(rows_of[text])
    dealt = [group for groups in groups_of.values() if len(groups) > 1 for group in groups]
    tested = 0
    for fold in range(min(FOLDS, len(dealt))):
        if tested < _ENOUGH:
            yield (rows := {row for group in dealt[fold::FOLDS] for row in group})
            tested += len(rows)
