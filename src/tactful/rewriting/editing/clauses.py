"""Whether a request runs to the end of its sentence, so that a question mark there would belong to it."""

from tactful.english import words
from tactful.english.inflection import base_of_gerund
from tactful.rewriting.editing.requests import Request
from tactful.rewriting.editing.source import Source

_HARD_BREAKS = words.word_set("; : - -- ... … ? . otherwise")
_JOINTS = words.word_set(", and or but then")
_OPENS_CLAUSE = (
    words.SUBJECT_PRONOUNS
    | words.AUXILIARIES
    | words.QUESTION_WORDS - {"which"}
    | words.word_set("that let thanks thank please never dont im its appreciate hope")
)
# In unpunctuated chat these start a new clause, unless a word before them makes it a dependent one.
_RUN_ON = words.word_set("im its thats it's that's")
SIGN_OFFS = words.word_set("xx xxx xo xoxo thx thanks ty tia ta cheers lol haha")
_CONSEQUENCES = words.word_set("lose risk face forfeit miss")
_PARTICLES = words.word_set("down up off back now again")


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
    if word == "its" and (following in ("been", "a", "the", "too", "not") or following[:1].isdigit()):
        return before not in words.PREPOSITIONS - _PARTICLES
    ends_clause = source.tag(index - 1) in ("noun", "pronoun", "number") and before not in ("me", "us")
    return word in _RUN_ON and ends_clause


def _starts_another_clause(source: Source, request: Request, index: int) -> bool:
    before, word, following = (source.message.norm(index + n, request.sentence) for n in (-1, 0, 1))
    if word in _HARD_BREAKS or source.tokens[index].is_terminal:
        is_hyphen = source.tokens[index].text == "-" and not source.gap(index)
        return not is_hyphen
    if word in SIGN_OFFS and index == request.end - 1:
        return before not in words.DETERMINERS and before not in ("say", "for")
    if word in _RUN_ON:
        return is_run_on(source, index)
    if word not in _JOINTS:
        return before in _PARTICLES and word.partition("'")[0] in ("i", "we")
    if (word, following) == (",", "see") or (word == "or" and following in _CONSEQUENCES):
        return True
    if following in _OPENS_CLAUSE or following.partition("'")[0] in _OPENS_CLAUSE:
        return True
    if word == "," and following.endswith("'s") and source.tag(index + 2) not in ("noun", "name"):
        return True  # "Check the logs, something's off."
    if request.frame == "mind" and following.endswith("ing") and base_of_gerund(following) is None:
        return True
    has_verb = any(
        source.tag(n) in ("finite", "modal") for n in range(index + 1, min(index + 9, request.end))
    )
    return word == "," and has_verb and following not in words.SUBORDINATORS | {"so", "which"}
