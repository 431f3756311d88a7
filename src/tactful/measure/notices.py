"""Warnings about a message: what a score cannot be trusted for, and what edits cannot mend."""

from dataclasses import dataclass

from tactful.english.foreign import ALSO_ENGLISH, FOREIGN
from tactful.english.words import FUNCTION_WORDS
from tactful.text.message import Message


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning. `start` and `end` give the words that it is about, where it has any."""

    code: str
    message: str
    start: int | None = None
    end: int | None = None


def notices_about(message: Message) -> list[Notice]:
    if not any(token.is_word for token in message.tokens):
        return [Notice("no-text", "The message has no words of the writer's own to judge.")]
    if not is_english(message):
        return [
            Notice("not-english", "The message does not look like English, the only language Tactful knows.")
        ]
    return []


def is_english(message: Message) -> bool:
    words = [token for token in message.tokens if token.is_word]
    letters = "".join(token.norm for token in words)
    if 2 * sum(letter > "\u024f" for letter in letters) > len(letters):
        return False
    # A capital inside the text suggests a name, and names come from anywhere.
    plain = [token.norm for n, token in enumerate(words) if n == 0 or token.text.islower()]
    plain = [part for word in plain for part in word.split("-")]
    # One short word may be a unit or a brand, and one accent a loan word.
    foreign = sum((word in FOREIGN or not word.isascii()) * _weight(word) for word in plain)
    english = sum(token.norm in FUNCTION_WORDS and len(token.norm) > 1 for token in words)
    return foreign <= english or foreign < 1 or 6 * foreign < len(words)


def _weight(word: str) -> float:
    return 1.0 if word in FOREIGN and len(word) > 2 and word not in ALSO_ENGLISH else 0.5
