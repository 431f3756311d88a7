"""How far a wording strays from its sentence, by the words that go and come."""

from dataclasses import dataclass

from tactful.english.words import FUNCTION_WORDS
from tactful.rewriting.editing.source import Source
from tactful.text.tokens import Token

_STEM = 4


@dataclass(frozen=True)
class Drift:
    lost: float  # Content words that went, each by the chance that it was not the trouble.
    new: int  # Content words that came.

    @classmethod
    def between(cls, before: Source, after: Source, trouble: str) -> "Drift":
        chances = [
            chance for reading in before.analysis.encoding.sentences for chance in reading.trouble(trouble)
        ]
        old, new = ({_stem(token) for token in side.tokens} for side in (before, after))
        gone = (
            1 - c
            for token, c in zip(before.tokens, chances, strict=True)
            if _is_content(token) and _stem(token) not in new
        )
        return cls(sum(gone), sum(_is_content(token) and _stem(token) not in old for token in after.tokens))


def _is_content(token: Token) -> bool:
    return (
        token.is_word
        and token.norm not in FUNCTION_WORDS
        and token.norm != "please"
        and "'" not in token.norm
    )


def _stem(token: Token) -> str:
    return token.norm[:_STEM]
