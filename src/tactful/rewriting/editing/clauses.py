"""Whether a request runs to the end of its sentence, so that a question mark there would belong to it."""

from tactful.english import words
from tactful.english.clauses import (
    AFTER_ITS_AS_A_VERB,
    BEFORE_QUOTED_THANKS,
    CLOSING_PARTICLES,
    CONTINUING_WORDS,
    HARD_BREAKS,
    JOINTS,
    RUN_ON_OPENERS,
    STARTS_A_STATEMENT,
)
from tactful.english.courtesies import SIGN_OFFS
from tactful.english.inflection import base_of_gerund
from tactful.english.nouns import I_WE, ME_US
from tactful.english.verbs import CONSEQUENCE_VERBS
from tactful.rewriting.editing.requests import Request
from tactful.rewriting.editing.source import Source


def is_one_clause(source: Source, request: Request) -> bool:
    depth = 0
    for index in range(request.verb + 1, request.end):
        word = source.tokens[index].norm
        depth += (word == "(") - (word == ")")
        if not depth and _starts_another_clause(source, request, index):
            return False
    return depth == 0


def is_run_on(source: Source, index: int) -> bool:
    """Whether a new clause starts here with no mark before it."""
    before, word, following = (source.message.norm(index + n, source.sentence_of(index)) for n in (-1, 0, 1))
    if word == "its" and (following in AFTER_ITS_AS_A_VERB or following[:1].isdigit()):
        return before not in words.PREPOSITIONS - CLOSING_PARTICLES
    ends_clause = source.tag(index - 1) in ("noun", "pronoun", "number") and before not in ME_US
    return word in RUN_ON_OPENERS and ends_clause


def _starts_another_clause(source: Source, request: Request, index: int) -> bool:
    before, word, following = (source.message.norm(index + n, request.sentence) for n in (-1, 0, 1))
    if word in HARD_BREAKS or source.tokens[index].is_terminal:
        is_hyphen = source.tokens[index].text == "-" and not source.gap(index)
        return not is_hyphen
    if word in SIGN_OFFS and index == request.end - 1:
        return before not in words.DETERMINERS and before not in BEFORE_QUOTED_THANKS
    if word in RUN_ON_OPENERS:
        return is_run_on(source, index)
    if word not in JOINTS:
        return before in CLOSING_PARTICLES and word.partition("'")[0] in I_WE
    if (word, following) == (",", "see") or (word == "or" and following in CONSEQUENCE_VERBS):
        return True
    if following in STARTS_A_STATEMENT or following.partition("'")[0] in STARTS_A_STATEMENT:
        return True
    if word == "," and following.endswith("'s") and source.tag(index + 2) not in ("noun", "name"):
        return True  # "Check the logs, something's off."
    if request.frame == "mind" and following.endswith("ing") and base_of_gerund(following) is None:
        return True
    has_verb = any(
        source.tag(n) in ("finite", "modal") for n in range(index + 1, min(index + 9, request.end))
    )
    return word == "," and has_verb and following not in words.SUBORDINATORS | CONTINUING_WORDS
