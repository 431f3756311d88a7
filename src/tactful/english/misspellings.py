"""Mends misspelt words from a dictionary, which knows far more of them than a small model has seen."""

import re
from difflib import SequenceMatcher, get_close_matches
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spellchecker import SpellChecker

_SHORTEST = 5
_SHORTEST_FOR_TWO_SLIPS = 7
_LONGEST = 20
_LEAST_ALIKE = 0.8
_LEAST_COUNT = 100
_COMMON = 2000
_PREFIXES = ("re", "un", "de", "co", "pre", "non", "sub", "auto", "multi")
_WORTH_OF_COMMONNESS = 0.012  # In likeness, for each doubling of a word's count.
# The dictionary is American.
_BRITISH = [
    (r"is(e[drs]?|ing|ations?|able)$", r"iz\1"),
    (r"ys(e[ds]?|ing)$", r"yz\1"),
    ("our", "or"),
    (r"re(s?)$", r"er\1"),
    (r"ll(ed|ing|[eo]rs?|ous|ery)$", r"l\1"),
    (r"ence(s?)$(?<=[cft]ence)", r"ense\1"),
    (r"mme(s?)$", r"m\1"),
    (r"que(s?)$", r"ck\1"),
    ("[ao]e", "e"),
    (r"l(s?|ments?|ful)$(?<!ul)", r"ll\1"),
]


@lru_cache(maxsize=4096)
def respelt(word: str) -> str | None:
    """The word that was most likely meant, or None if this one is right or like no other."""
    if not (word.isascii() and word.isalpha() and word.islower() and _SHORTEST <= len(word) <= _LONGEST):
        return None
    speller = _speller()
    if speller.known([word, *(re.sub(british, american, word) for british, american in _BRITISH)]):
        return None
    if _is_coined(word):
        return None
    near = speller.known(speller.edit_distance_1(word))
    if len(word) >= _SHORTEST_FOR_TWO_SLIPS:
        near |= set(get_close_matches(word, _common_words(word[0]), 6, _LEAST_ALIKE))
    options = sorted(other for other in near if other[0] == word[0] and speller[other] >= _LEAST_COUNT)
    return max(options, key=lambda other: _promise(word, other), default=None)


def _promise(word: str, other: str) -> float:
    """Two letters that changed places are one slip, though they look like two."""
    in_order, in_any_order = (
        SequenceMatcher(None, arranged(word), arranged(other)).ratio() for arranged in (list, sorted)
    )
    return (in_order + in_any_order) / 2 + _WORTH_OF_COMMONNESS * int(_speller()[other]).bit_length()


def _is_coined(word: str) -> bool:
    """From other words, as "backend" and "refactor" are. The dictionary lacks many."""
    splits = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 2))
    return any(
        _speller()[tail] >= _COMMON and (head in _PREFIXES or (len(head) > 2 and _speller()[head] >= _COMMON))
        for head, tail in splits
    )


@cache
def _common_words(initial: str) -> list[str]:
    counts = _speller().word_frequency.dictionary
    return [word for word, count in counts.items() if word[0] == initial and count >= _LEAST_COUNT]


@cache
def _speller() -> "SpellChecker":
    from spellchecker import SpellChecker

    return SpellChecker(distance=1)
