"""Rude words as people respell them to pass a filter, and rude emoji."""

import re
from functools import lru_cache

RUDE_WORDS = (
    "idiot moron stupid dumb dumbass imbecile cretin retard loser useless bitch bastard asshole arsehole "
    "jackass dickhead wanker twat cunt prick whore slut fuck shit bullshit crap damn piss"
).split()
# Digits, marks and Cyrillic letters that pass for each letter.
_STAND_INS = {"a": "4@*а", "c": "с", "e": "3*е", "i": "1!*і", "o": "0*о", "s": "5$", "t": "7", "u": "v*@"}
_BY_EAR = {"fuck": "fuk|fuq|fck|fkn|fukk|fucc|phuck|fcuk", "shit": "shyt", "bitch": "biatch|btch"}
_ENDING = "(?:s|ic|ing|in|ed|ers?|t?y|py)?"
RUDE_EMOJI = {"🖕": "🖕", ":middle_finger:": "🖕", ":fu:": "🖕", "🤬": "🤬", "💩": "💩", "🤡": "🤡"}


def _disguised(stem: str) -> str:
    # A letter may be drawn out, but not just doubled: "looser" is a word.
    letters = (f"[{letter}{_STAND_INS.get(letter, '')}](?:{letter}{{2,9}})?" for letter in stem)
    return "|".join(filter(None, ["".join(letters), r"[.-]".join(stem), _BY_EAR.get(stem)]))


# For the tokeniser, which would split these at a mark, or take them for numbers.
DISGUISED = (
    r"(?=[a-zA-Z]{0,9}+(?:[\d@$]|[!.]\w))"
    rf"(?i:(?:{'|'.join(map(_disguised, RUDE_WORDS))}){_ENDING})(?![\w'’-])"
)
_WHICH = re.compile(f"(?:{'|'.join(f'({_disguised(stem)})' for stem in RUDE_WORDS)})(?={_ENDING}$)")


@lru_cache(maxsize=20_000)
def undisguised(word: str) -> str:
    """A lower-case word, in its usual spelling if it is a rude one."""
    found = _WHICH.match(word)
    if not found or found.lastindex is None:
        return word
    return "fucking" if word == "fkn" else RUDE_WORDS[found.lastindex - 1] + word[found.end() :]


def rude_emoji_in(run: str) -> str | None:
    return next((plain for typed, plain in RUDE_EMOJI.items() if typed in run), None)
