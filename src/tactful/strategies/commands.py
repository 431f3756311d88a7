"""Finds bare commands by their words: a verb where a clause opens, and no subject."""

from collections.abc import Iterator

from tactful.english import words
from tactful.english.clauses import (
    AFTER_A_LABEL,
    AFTER_A_STATUS,
    BEFORE_AN_ORDER,
    CLAUSE_BREAKS,
    FRESH_STARTS,
)
from tactful.english.nouns import ALSO_NO_SUBJECT
from tactful.english.patterns import IDIOM
from tactful.english.verbs import (
    AFTER_DO_NOT,
    COMMON_PAST_FORMS,
    DO_HAVE,
    LINKING_ORDERS,
    NEGATIVE_ORDERS,
    NOT_A_VERB,
    ORDERS_ALONE,
)
from tactful.text.message import Message
from tactful.text.sentences import Sentence
from tactful.text.tokens import PROTECTED


def find_commands(message: Message) -> Iterator[tuple[int, int]]:
    for sentence in message.sentences:
        tokens = message.tokens[sentence.first : sentence.stop]
        if "?" in tokens[-1].text or not words.PLEASES.isdisjoint([token.norm for token in tokens]):
            continue
        for start in clause_starts(message, sentence):
            verb = after_negation(message, sentence, start)
            if _reads_as_command(message, sentence, start, verb) and not is_idiom(message, sentence, start):
                yield start, verb + 1
                break


def clause_starts(message: Message, sentence: Sentence) -> Iterator[int]:
    """Tokens that may open a clause, past any "so", "just", emoji or @mention."""
    expecting = True
    for index in sentence.indices:
        token = message.tokens[index]
        if token.norm in CLAUSE_BREAKS:
            expecting = True
        elif expecting and token.norm not in BEFORE_AN_ORDER and token.kind not in ("emoji", "mention"):
            expecting = token.norm == "p.s."
            if token.is_word:
                yield index


def after_negation(message: Message, sentence: Sentence, index: int) -> int:
    """The token after any "don't", "do not" or "never" that stands here."""
    first, second = message.norm(index, sentence), message.norm(index + 1, sentence)
    if (first, second) == ("do", "not"):
        index += 2
    elif first in NEGATIVE_ORDERS:
        index += 1
    else:
        return index
    return index + (message.norm(index, sentence) in AFTER_DO_NOT)


def is_idiom(message: Message, sentence: Sentence, start: int) -> bool:
    return bool(IDIOM.match(" ".join(message.norm(start + step, sentence) for step in range(5))))


def _reads_as_command(message: Message, sentence: Sentence, start: int, index: int) -> bool:
    verb, following, third = (message.norm(index + step, sentence) for step in range(3))
    if not verb or following in words.SUBJECT_PRONOUNS - ALSO_NO_SUBJECT:
        return False
    if index > start:
        return verb in words.VERBS or (verb not in NOT_A_VERB and verb.isalpha())
    has_object = following in words.DETERMINERS or following in words.OBJECT_PRONOUNS
    opens_sentence = all(
        message.tokens[n].norm in BEFORE_AN_ORDER for n in range(max(sentence.first, start - 3), start)
    )
    if verb not in words.VERBS:
        plain = verb.isalpha() and not verb.endswith(("ed", "ing", "ly", "s")) and verb not in NOT_A_VERB
        return plain and opens_sentence and has_object and not _has_predicate(message, sentence, index + 2)
    if not opens_sentence and not _follows_lead_in(message, sentence, start):
        return False
    if has_object:
        return verb not in DO_HAVE or third not in words.AUXILIARIES
    if following in AFTER_A_LABEL or following in words.AUXILIARIES or following in AFTER_A_STATUS:
        return False
    # In "Order shipped yesterday" the second word is the verb. In "Delete unused files" it is not.
    if (following.endswith("ed") or following in COMMON_PAST_FORMS) and (
        third in words.FUNCTION_WORDS or not third.isalpha() or third.endswith("day")
    ):
        return verb in LINKING_ORDERS
    if not following or following[0] in ".!":
        return verb in ORDERS_ALONE
    return (
        following in words.PREPOSITIONS
        or following == PROTECTED
        or not _has_predicate(message, sentence, index + 2)
    )


def _follows_lead_in(message: Message, sentence: Sentence, start: int) -> bool:
    """After "If it rains," or "Sam," a verb opens the main clause. After "We cook," it goes on a list."""
    first = message.norm(sentence.first, sentence)
    before = {message.norm(start - 1, sentence), message.norm(start - 2, sentence)}
    short = start - sentence.first <= 4 and first not in words.SUBJECT_PRONOUNS
    return short or first in words.SUBORDINATORS | words.PREPOSITIONS or not before.isdisjoint(FRESH_STARTS)


def _has_predicate(message: Message, sentence: Sentence, index: int) -> bool:
    """Whether "is", "has" or the like comes so soon that the first word was a subject."""
    for step in range(3):
        word = message.norm(index + step, sentence)
        if word in words.AUXILIARIES:
            return True
        if word in words.FUNCTION_WORDS or word in CLAUSE_BREAKS:
            return False
    return False
