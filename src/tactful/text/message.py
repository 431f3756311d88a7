"""A message: the untouched text, and views of it by offset."""

from bisect import bisect_right
from dataclasses import dataclass

from tactful.errors import TactfulError
from tactful.text.protected import find_protected
from tactful.text.sentences import Sentence, split_sentences
from tactful.text.spans import Span
from tactful.text.tokens import Token, tokenise

MAX_CHARACTERS = 100_000


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    protected: tuple[Span, ...]
    tokens: tuple[Token, ...]
    sentences: tuple[Sentence, ...]

    @classmethod
    def parse(cls, text: str) -> "Message":
        protected = find_protected(text)
        tokens = tokenise(text, protected)
        return cls(text, tuple(protected), tuple(tokens), tuple(split_sentences(text, tokens)))

    def sentence_of(self, index: int) -> Sentence:
        return self.sentences[bisect_right(self.sentences, index, key=lambda sentence: sentence.first) - 1]

    def norm(self, index: int, within: Sentence) -> str:
        """The plain form of a token, or "" outside the sentence."""
        return self.tokens[index].norm if within.first <= index < within.stop else ""


def checked_text(text: object) -> str:
    """Refuse what cannot be a message, before any work is done on it."""
    if not isinstance(text, str):
        raise TactfulError(f"A message must be text, not {type(text).__name__}. Pass a string.")
    if len(text) > MAX_CHARACTERS:
        raise TactfulError(
            f"The message has {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}. Split it up."
        )
    return text
