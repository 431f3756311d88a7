"""Swaps everyday words for fuller ones, from the lists in wording.toml."""

import random
from collections.abc import Iterator
from dataclasses import replace

from tactful.english import TABLES
from tactful.rewriting.editing.formality import read_swaps, swapped
from tactful.rewriting.editing.source import Change, Source

WORDING = TABLES / "wording.toml"


def richer_words(source: Source, most: int, chance: random.Random) -> Iterator[Change]:
    """A few in each sentence: one with every word swapped reads like a thesaurus."""
    changes = list(swapped(source, read_swaps(WORDING)["richer"]))
    made: dict[int, int] = {}
    for change in sorted(changes, key=lambda _: chance.random()):
        sentence = source.sentence_of(change.first).first
        made[sentence] = made.get(sentence, 0) + 1
        if made[sentence] <= most:
            choice = chance.choice(change.text.split("|"))
            capital = choice[0].upper() if change.text[0].isupper() else choice[0]
            yield replace(change, text=capital + choice[1:])
