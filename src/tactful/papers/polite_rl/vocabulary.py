"""Words as the classifier and the replier see them.

The message tokeniser hides quotations and markup. A network that writes must be able to give back all of it.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

PAD, UNKNOWN = 0, 1

# Clitics stand alone, so that "don't" and a tokenised corpus's "do n't" are the same words.
_PIECE = re.compile(
    r"\s?(?:\{\{[^{}]{1,60}\}\}|\$?\{[^{}]{1,60}\}|<\w{1,30}>|%(?:\(\w{1,30}\))?[sd]\b"
    r"|(?:https?://|www\.)\S*[\w/]|\d+(?:[.,:]\d+)+"
    r"|\w{1,8}?(?=n['’]t\b)|n['’]t\b|['’](?:s|m|d|ll|re|ve)\b|\w+|\S)",
    re.IGNORECASE,
)


def pieces(text: str) -> list[str]:
    """Words as written, each with the space before it. Joined, they are the text on one line."""
    return _PIECE.findall(" " + " ".join(unicodedata.normalize("NFC", text).split()))


def word_of(piece: str) -> str:
    return piece.lstrip().lower().replace("’", "'")


def words(text: str) -> list[str]:
    return [word_of(piece) for piece in pieces(text)]


class Vocabulary:
    """Numbers for words. The first two are PAD and UNKNOWN."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = list(dict.fromkeys(entries))
        self._numbers = {entry: number for number, entry in enumerate(self.entries, 2)}

    def __len__(self) -> int:
        return len(self.entries) + 2

    def __contains__(self, entry: str) -> bool:
        return entry in self._numbers

    def numbers(self, entries: Sequence[str]) -> list[int]:
        return [self._numbers.get(entry, UNKNOWN) for entry in entries]

    def entry(self, number: int) -> str:
        return self.entries[number - 2]
