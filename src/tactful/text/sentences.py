"""Groups tokens into sentences. A line wrap does not end one; a list item or a short line does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tactful.english.words import FUNCTION_WORDS, PREPOSITIONS, SUBORDINATORS, VERBS
from tactful.text.tokens import Token

_HARD_BREAK = re.compile(r"\n[^\n]*\n|\r[^\r\n]*\r|(?i:</?(?:br|p|li|div|td|h\d)\b)")
_BULLET = re.compile(r"<li\b|(?:^|[\r\n])[ \t]*+(?:[-*+•·–#]|\d{1,2}[.)]|[a-z]\)|\(\w\))[^\r\n]*+\Z")
_NEVER_LAST = frozenset(
    (
        "a an the to of and or but for with in on at by from as if that is are was be my your our "
        "their i we can could would will should must do don't not thank very so"
    ).split()
)
_GOES_ON = frozenset("in on at to from with as into".split())  # As in: Put Sale! on the banner.
_TIMES = frozenset({"a.m.", "p.m.", "etc."})
# In "Acme Ltd. Sales" and "St. John" these go on, so it takes a word that opens sentences to end one.
_NAME_ENDINGS = frozenset({"ltd.", "inc.", "jr.", "st.", "ph.d.", "u.s.", "u.k.", "u.s.a.", "d.c."})
_MAY_END = _TIMES | _NAME_ENDINGS  # Words whose full stop may also be the sentence's.
# A letter after one of these, or before one of the next, is no initial.
_LETTERED = frozenset(
    (
        "plan option vitamin room gate section appendix annex block building wing floor grade type class "
        "part exhibit schedule table figure column row group team terminal level size model version in"
    ).split()
)
_OPENERS = frozenset(
    (
        "i it the this that these there we you he she they my our your a and but so then also if please "
        "thanks thank can could would do did is are what why when where how who let"
    ).split()
)
_CONTINUES = PREPOSITIONS | SUBORDINATORS | {"that", "which", "who", "and", "or", "but"}
_WRAPPED_LINE = 50


@dataclass(frozen=True, slots=True)
class Sentence:
    first: int  # Index of the first token.
    stop: int  # Index after the last token.
    start: int
    end: int
    listed: bool  # Part of a list item or heading.

    @property
    def indices(self) -> range:
        return range(self.first, self.stop)


def split_sentences(text: str, tokens: Sequence[Token]) -> list[Sentence]:
    if not tokens:
        return []
    sentences = []
    first = line_start = 0
    listed = bool(_BULLET.search(text[: tokens[0].start]))
    ended = False
    for index in range(1, len(tokens)):
        before, token = tokens[index - 1], tokens[index]
        gap = text[before.end : token.start]
        if not ended and gap in " " and before.kind == "word" and before.norm not in _MAY_END:
            continue
        new_line = "\n" in gap or "\r" in gap or (">" in gap and bool(_HARD_BREAK.search(gap)))
        # In `he left (why?) and then` the bracket's own mark ends nothing.
        runs_on = before.text in (")", "]") and token.text.islower()
        stops = _ends(before, token) and (
            new_line or not (_follows_initial(tokens, index) or _is_in_code(text, before))
        )
        ended = stops or (ended and _trails(before) and not runs_on)
        wrapped = new_line and _is_wrap(gap, tokens[first:index], token, before.end - line_start, listed)
        if (new_line and (ended or not wrapped)) or (ended and not _trails(token)):
            sentences.append(Sentence(first, index, tokens[first].start, before.end, listed))
            first, ended = index, False
        if new_line:
            line_start = token.start
            listed = listed if wrapped else bool(_BULLET.search(gap))
    return [*sentences, Sentence(first, len(tokens), tokens[first].start, tokens[-1].end, listed)]


def _ends(token: Token, following: Token) -> bool:
    capital = following.text[0].isupper()
    if token.is_terminal and "!" in token.text and following.text in _GOES_ON:
        return False
    if token.is_terminal:
        return capital or not (token.text.startswith(("..", "…")) or following.text in ",;")
    if token.kind == "quotation":
        return capital and token.text[-2] in ".!?"
    if token.kind == "emoji":
        return capital and following.text != "I"
    if token.norm in _NAME_ENDINGS:
        word = following.norm.partition("'")[0]
        return capital and (word in FUNCTION_WORDS or word in VERBS or word in _OPENERS or word == "don")
    return (
        capital
        and token.norm in _TIMES
        and not following.norm.endswith("day")
        and not following.text.isupper()
    )


def _follows_initial(tokens: Sequence[Token], index: int) -> bool:
    """As in "John F. Kennedy" and "Tom R. and his team"."""
    if index < 2:
        return False
    letter, dot, following = tokens[index - 2 : index + 1]
    if not (len(letter.text) == 1 and letter.text.isupper() and dot.text == "." and letter.end == dot.start):
        return False
    if following.text.islower():
        return True
    is_label = letter.text == "I" or (index > 2 and tokens[index - 3].norm in _LETTERED)
    return following.is_word and not is_label and following.norm.partition("'")[0] not in _OPENERS


def _is_in_code(text: str, mark: Token) -> bool:
    """As in ".env", "*.log" and "x!=y"."""
    before, after = text[max(0, mark.start - 1) : mark.start], text[mark.end : mark.end + 1]
    return (mark.text == "." and before in " *" and after.islower()) or mark.text + after == "!="


def _trails(token: Token) -> bool:
    return token.kind == "emoji" or token.is_terminal or token.text in (")", "]", '"', "”", "'", "’")


def _is_wrap(gap: str, so_far: Sequence[Token], token: Token, line_length: int, listed: bool) -> bool:
    before = so_far[-1]
    if _HARD_BREAK.search(gap) or _BULLET.search(gap) or before.text == ":":
        return False
    if before.norm in _NEVER_LAST:
        return True
    if before.text == ",":
        return len(so_far) > 4  # A salutation or a closing is shorter.
    if listed:
        return gap[-1] in " \t" and not token.text[0].isupper()
    if token.text[0].isupper():
        return line_length >= _WRAPPED_LINE + 10
    # A writer who opens a sentence with a capital would have given one to a new sentence.
    if len(so_far) > 4 and so_far[0].text[0].isupper() and token.norm in _CONTINUES:
        return True
    return line_length >= _WRAPPED_LINE or before.norm in ("you", "please")
