"""How people type to bots, as `tactful train typing` counted it."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tactful._storage import read_document

KIND, FORMAT = "typing", 1
SHIPPED = Path(__file__).with_name("habits.json")
VOWELS = "aeiou"
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@dataclass(frozen=True)
class Habits:
    shorthand: dict[str, dict[str, float]]  # For a word, the share of its uses that each short form takes.
    no_apostrophe: float  # Per contraction.
    no_question_mark: float  # Per message that opens with a question word.
    typo: float  # Per word of four letters or more.
    typo_kinds: dict[str, float]
    common_words: frozenset[str]

    def shortened(self, word: str, chance: random.Random, boost: float) -> str:
        draw = chance.random() / boost
        for short, rate in self.shorthand.get(word, {}).items():
            if (draw := draw - rate) < 0:
                return short
        return word

    def mistyped(self, word: str, chance: random.Random) -> str:
        [kind] = chance.choices(list(self.typo_kinds), list(self.typo_kinds.values()))
        return chance.choice([slip for its_kind, slip in slips(word) if its_kind == kind] or [word])


@cache
def habits() -> Habits:
    fields = read_document(SHIPPED, KIND, FORMAT)
    return Habits(**fields["rates"], common_words=frozenset(fields["common_words"].split()))


def slips(word: str) -> Iterator[tuple[str, str]]:
    """Each kind of slip of the finger, and what it makes of a word. The first letter is seldom missed."""
    for n in range(1, len(word)):
        start, letter, rest = word[:n], word[n], word[n + 1 :]
        yield "dropped", start + rest
        yield "doubled", start + letter + letter + rest
        if rest and rest[0] != letter:
            yield "swapped", start + rest[0] + letter + rest[1:]
        for row in _KEY_ROWS:
            if (key := row.find(letter)) >= 0:
                for neighbour in row[max(0, key - 1) : key] + row[key + 1 : key + 2]:
                    yield "next key", start + neighbour + rest
