"""Puts shouted words in ordinary case, leaving names and acronyms their capitals."""

from collections.abc import Iterator

from tactful.english import words
from tactful.english.capitals import (
    ACRONYMS,
    ALSO_MONTHS,
    ALSO_NAMES,
    ALSO_PRONOUNS,
    BEFORE_A_NAME,
    BEFORE_AN_ACRONYM,
)
from tactful.english.times import BEFORE_A_MONTH, CALENDAR
from tactful.models.encoder import default_encoder
from tactful.rewriting.editing.source import Change, Source
from tactful.strategies.markers import Finding

_REASON = "Stops shouting"


def quietened(source: Source, finding: Finding) -> Iterator[Change]:
    sentence = source.sentence_of(finding.first)
    for index in finding.indices:
        token = source.tokens[index]
        if token.text[0] in "!?" and not any(
            source.tokens[n].is_word for n in range(index, sentence.stop)[:3]
        ):
            yield Change(index, index + 1, "?" if "?" in token.text else "!", _REASON)
        elif token.is_word and token.text.isupper():
            quiet = _quiet(source, index)
            quiet = quiet[0].upper() + quiet[1:] if index == sentence.first else quiet
            if quiet != token.text:
                yield Change(index, index + 1, quiet, _REASON, exact=True)


def _quiet(source: Source, index: int) -> str:
    token = source.tokens[index]
    if _is_acronym(source, index):
        return token.text
    return token.text.capitalize() if _is_name(source, index) else token.text.lower()


def _is_acronym(source: Source, index: int) -> bool:
    token, tag = source.tokens[index], source.tag(index)
    word, before = token.norm.partition("'")[0], source.message.norm(index - 1, source.sentence_of(index))
    if word in ACRONYMS or any(map(str.isdigit, word)) or not set(word) & set("aeiouy*"):
        return True
    if word in ALSO_PRONOUNS:
        return before in BEFORE_AN_ACRONYM
    if word == "a":
        return tag != "determiner"
    if (
        len(word) > 4
        or word in words.FUNCTION_WORDS | words.VERBS | ALSO_NAMES | CALENDAR
        or "'" in token.norm
    ):
        return False
    return tag == "acronym" or (tag != "name" and not default_encoder().knows(word))


def _is_name(source: Source, index: int) -> bool:
    sentence, word = source.sentence_of(index), source.tokens[index].norm.partition("'")[0]
    before, following = source.message.norm(index - 1, sentence), source.message.norm(index + 1, sentence)
    if word in ALSO_MONTHS and (before[:1].isdigit() or following[:1].isdigit() or before in BEFORE_A_MONTH):
        return True
    if word in ALSO_NAMES and before in BEFORE_A_NAME:
        return following not in words.DETERMINERS | words.OBJECT_PRONOUNS | words.VERBS
    is_common = word in words.FUNCTION_WORDS or word in words.VERBS
    # The tagger is weak on capitals, but a rare word that owns something is someone.
    if source.tokens[index].norm.endswith("'s") and not (is_common or default_encoder().knows(word)):
        return True
    return word == "i" or word in CALENDAR or (source.tag(index) == "name" and not is_common)
