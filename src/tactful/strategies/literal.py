"""Fu et al.'s detector: their word lists, taken literally."""

from functools import cache

from tactful.english.words import INDEFINITE_ARTICLES
from tactful.strategies.catalogue import PaperDefinition, catalogue
from tactful.strategies.markers import Finding
from tactful.text.message import Message


def detect_literally(message: Message) -> list[Finding]:
    findings = []
    for sentence in message.sentences:
        for index in sentence.indices:
            word = message.tokens[index].norm
            if word == "just" and message.norm(index - 1, sentence) in INDEFINITE_ARTICLES:
                continue
            for name, paper, rest in _by_first_word().get(word, ()):
                placed = paper.position == "any" or (paper.position == "first") == (index == sentence.first)
                if placed and all(message.norm(index + n, sentence) == w for n, w in enumerate(rest, 1)):
                    findings.append(Finding(name, index, index + 1 + len(rest), paper.removal))
    return findings


@cache
def _by_first_word() -> dict[str, list[tuple[str, PaperDefinition, list[str]]]]:
    table: dict[str, list[tuple[str, PaperDefinition, list[str]]]] = {}
    for name, strategy in catalogue().items():
        if paper := strategy.paper:
            for first, *rest in map(str.split, paper.words):
                table.setdefault(first, []).append((name, paper, rest))
    return table
