"""Sorts a message's words into grammar, courtesy and what it says."""

from dataclasses import dataclass

from tactful.english.contractions import spelled_out
from tactful.english.inflection import stem
from tactful.english.meaning import GRAMMAR
from tactful.english.patterns import COURTEOUS_PHRASES
from tactful.measure.analysis import Analysis
from tactful.strategies.catalogue import strategies_with
from tactful.text.tokens import PROTECTED, Token

# Models straighten curly quotes, which is no part of the task.
STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class Word:
    token: Token
    norm: str
    stem: str
    is_courtesy: bool

    @property
    def is_grammar(self) -> bool:
        return self.norm in GRAMMAR

    @property
    def is_content(self) -> bool:
        return not (self.is_grammar or self.is_courtesy)


def words_of(analysis: Analysis, is_original: bool) -> list[Word]:
    """In the original, whatever our own edits would cut counts as courtesy too, since it may be cut."""
    marked = {
        index
        for found in analysis.findings
        if found.strategy in strategies_with("says-nothing")
        or (is_original and (found.removal or found.strategy in strategies_with("obliging")))
        for index in found.indices
    }
    parts = [
        (index, token, norm)
        for index, token in enumerate(analysis.message.tokens)
        if not token.is_punctuation
        for norm in spelled_out(token.norm)
    ]
    line, phrased = " ".join(norm for _, _, norm in parts), set[int]()
    for match in COURTEOUS_PHRASES.finditer(line):
        first = line.count(" ", 0, match.start())
        phrased.update(range(first, first + match[0].count(" ") + 1))
    return [
        Word(token, norm, _stem(token, norm), token.is_word and (index in marked or place in phrased))
        for place, (index, token, norm) in enumerate(parts)
    ]


def _stem(token: Token, norm: str) -> str:
    if norm == PROTECTED or not token.is_word:
        return token.text.translate(STRAIGHT)
    return stem(norm)
