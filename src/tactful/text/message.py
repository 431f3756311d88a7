"""A message: the untouched text, and views of it by offset."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from tactful.errors import TactfulError
from tactful.text.protected import SKIPPED_KINDS, find_protected
from tactful.text.sentences import Sentence, split_sentences
from tactful.text.spans import Span
from tactful.text.tokens import Token, tokenise

MAX_CHARACTERS = 100_000

_read_all = ContextVar("read_all", default=False)


@contextmanager
def reading(read_all: bool) -> Iterator[None]:
    """With `read_all`, quotes, signatures and earlier mail count as the writer's own inside the block.

    A rewrite parses its drafts again in many places, and all of them must agree on whose text is whose.
    """
    before = _read_all.set(read_all)
    try:
        yield
    finally:
        _read_all.reset(before)


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    protected: tuple[Span, ...]
    tokens: tuple[Token, ...]
    sentences: tuple[Sentence, ...]

    @classmethod
    def parse(cls, text: str) -> "Message":
        protected = find_protected(text, _read_all.get())
        tokens = tokenise(text, protected)
        return cls(text, tuple(protected), tuple(tokens), tuple(split_sentences(text, tokens)))

    @property
    def skipped(self) -> tuple[Span, ...]:
        """What was not read. The lines of one quote or one piece of code make one span."""
        spans: list[Span] = []
        for span in (span for span in self.protected if span.kind in SKIPPED_KINDS):
            kind = span.kind.removeprefix("block ")
            joins = spans and spans[-1].kind == kind and not self.text[spans[-1].end : span.start].strip()
            spans.append(Span(spans.pop().start if joins else span.start, span.end, kind))
        return tuple(spans)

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
