"""A shop's voice: the polite phrases that its replies use, and the terms that must never change."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from tactful._lazy import lazy
from tactful.rewriting.editing.source import find_term

Place = Literal["start", "end"]
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Phrase:
    text: str
    place: Place
    turns: tuple[str, ...]  # The kinds of turn that give cause for it.
    count: int = 1  # Replies that used it.
    ratio: float | None = None  # Its TF-IDF in the polite replies, over that in the blunt ones.


@dataclass(frozen=True)
class Domain:
    phrases: tuple[Phrase, ...] = ()
    terms: tuple[str, ...] = ()  # Found in the replies.
    keep: tuple[str, ...] = ()  # Listed by the user.

    def terms_in(self, text: str) -> list[str]:
        """The terms that a text uses. A catalogue may have thousands, so they are looked up by first word."""
        words = dict.fromkeys(["", *_WORD.findall(text.lower())])
        possible = (term for word in words for term in self._by_first_word.get(word, ()))
        present = (term for term in possible if words.keys() >= set(_WORD.findall(term.lower())))
        return [term for term in present if any(find_term(term, text))]

    @lazy
    def _by_first_word(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for term in dict.fromkeys((*self.keep, *self.terms)):
            index[next(iter(_WORD.findall(term.lower())), "")].append(term)
        return index
