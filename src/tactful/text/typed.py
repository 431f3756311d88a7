"""Words in capitals that the reader is told to type or press. They are no shout, and must stay exact."""

import re

from tactful.english.capitals import BEFORE_A_KEYWORD, NO_KEYWORD
from tactful.text.spans import Span

_VERBS = "|".join(f"{verb}|{verb.title()}" for verb in sorted(BEFORE_A_KEYWORD))
_TWO_IN_CAPITALS = re.compile("[A-Z] [A-Z]+\\b")  # Far quicker to rule out.
_TYPED = re.compile(
    rf"\b(?:(?P<verb>{_VERBS})"
    r"(?: (?:in|with|on))?(?: the)?(?: (?:words|phrase|text))?:?|or|[Ss]ay|[Ww]rite|[Ss]end)"
    r" (?P<words>[A-Z]++(?>(?: [A-Z]++(?![\w'’])){1,7}))(?(verb)(?=$|[\s,.])|(?= to ))"
)


def find_typed(text: str) -> list[Span]:
    """One word alone is left to the rule on shouting, which takes few single words for shouts."""
    if not _TWO_IN_CAPITALS.search(text):
        return []
    matches = (
        match for match in _TYPED.finditer(text) if match["words"].split()[0].lower() not in NO_KEYWORD
    )
    return [Span(*match.span("words"), "typed") for match in matches]
