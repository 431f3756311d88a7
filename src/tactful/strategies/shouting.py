"""Finds shouting: runs of capitals that are not acronyms, and repeated marks."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tactful.english.capitals import (
    AFTER_A_KEYWORD,
    ALSO_ACRONYMS,
    BEFORE_A_KEYWORD,
    DELIGHT,
    NO_KEYWORD,
    SHOUTED_ALONE,
)
from tactful.english.courtesies import GREETINGS
from tactful.english.words import DETERMINERS, FUNCTION_WORDS, OBJECT_PRONOUNS, VERBS
from tactful.strategies.commands import is_idiom
from tactful.text.message import Message
from tactful.text.sentences import Sentence
from tactful.text.tokens import Token

_LONGEST_GREETING = 4  # Tokens. In "Hi, could you FIX THIS NOW" the greeting excuses nothing.


def find_shouting(message: Message) -> Iterator[tuple[int, int]]:
    for sentence in message.sentences:
        tokens = message.tokens[sentence.first : sentence.stop]
        is_calm = not [
            token for token in tokens if (token.text.isupper() or token.text[0] in ".!?…") and token.text[1:]
        ]
        greets = len(tokens) <= _LONGEST_GREETING and tokens[0].norm in GREETINGS
        if is_calm or greets or _is_delighted(message, sentence):
            continue
        words = [index for index in sentence.indices if message.tokens[index].is_word]
        for capitals, group in groupby(words, key=lambda index: message.tokens[index].text.isupper()):
            run = list(group)
            if (
                capitals
                and not _is_keyword(message, run, sentence)
                and _is_shouted(
                    [message.tokens[index] for index in run],
                    len(run) == len(words),
                    _opens_command(message, run[0], sentence),
                )
            ):
                yield run[0], run[-1] + 1
        for index, token in zip(sentence.indices, tokens, strict=True):
            if token.is_terminal and token.text.count("!") + token.text.count("?") > 1:
                yield index, index + 1


def _is_delighted(message: Message, sentence: Sentence) -> bool:
    """A "THANKS" at the end does not excuse a shouted order."""
    first = sentence.first
    orders = (
        message.tokens[first].norm in VERBS - DELIGHT
        and _opens_command(message, first, sentence)
        and not is_idiom(message, sentence, first)
    )
    return not orders and any(message.tokens[index].norm in DELIGHT for index in sentence.indices)


def _is_keyword(message: Message, run: Sequence[int], sentence: Sentence) -> bool:
    """As in "Reply YES to confirm or NO to cancel"."""
    word, before = message.tokens[run[0]].norm, message.norm(run[0] - 1, sentence)
    if len(run) > 1 or word in NO_KEYWORD:
        return False
    if word != "no":
        return before in BEFORE_A_KEYWORD and message.norm(run[0] + 1, sentence) == "to"
    return before in BEFORE_A_KEYWORD or (
        before in ("or", ",") and message.norm(run[0] + 1, sentence) in AFTER_A_KEYWORD
    )


def _opens_command(message: Message, index: int, sentence: Sentence) -> bool:
    return index == sentence.first and message.norm(index + 1, sentence) in DETERMINERS | OBJECT_PRONOUNS


def _is_shouted(run: Sequence[Token], whole: bool, opens: bool) -> bool:
    words = [token.norm for token in run if len(token.norm) > 1]
    if any(word in SHOUTED_ALONE for word in words):
        return True
    if len(words) == 1 and opens and not whole:
        return words[0] in VERBS and words[0] not in ALSO_ACRONYMS
    common = [word for word in words if word in FUNCTION_WORDS or word in VERBS]
    if whole and len(words) > 1:
        return (
            len(common) > 1
            or not ALSO_ACRONYMS.issuperset(common)
            or sum(len(word) > 5 for word in words) > 1
        )
    return len(common) > 2 or (len(words) > 2 and any(word not in ALSO_ACRONYMS for word in common))
