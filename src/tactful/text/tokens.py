"""Words, numbers and punctuation, with their offsets. Markup and protected blocks yield no tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tactful.english.disguises import DISGUISED, rude_emoji_in, undisguised
from tactful.text.protected import BLOCK_KINDS
from tactful.text.spans import Span

PROTECTED = "§"

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"  # A soft hyphen or the like does not split a word.
_LETTERS = rf"(?>[^\W_](?:[^\W_]|[\u0300-\u036f]|[{INVISIBLE}]++(?=[^\W_]|['’][^\W_]))*)"
# Most of a text is simple words, each with a space after it. A run of them is matched at once.
_SIMPLE_WORDS = r"(?>(?:[A-Za-z]++ (?!n?['’]))+)"
# Abbreviations and names whose mark ends no sentence. Some are told by what follows them.
_WITH_OWN_MARK = (
    r"(?>(?:[A-Za-z]\.){2,})",
    r"(?:St|Jr|Inc|Ltd|Ph\.D|(?i:mrs?|ms|dr|prof|vs|etc|approx|incl|cf))\.",
    r"(?:Assoc|Asst|Capt|Col|Fr|Ft|Gen|Gov|Hon|Intl|Lt|Mt|Mx|Natl|Pres|Rep|Rev|Sen|Sgt|Supt|v)\.(?= [A-Z])",
    r"(?:Ave|Blvd|Bros|Co|Corp|Ln|Rd|Sr|Ste|Univ|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Mon|Tues?|Wed"
    r"|Thu(?:rs?)?|Fri|Sat|Sun|(?i:acct|appt|asst|bldg|dept|govt|misc|mtg|hrs?|mins?|secs?|lbs?|oz|tb?sp))"
    r"\.(?=,| (?!(?:i|im|we|you|it|its|he|she|they|can|could|please|thanks?|then)\b)[a-z\d(])",
    r"(?i:ref|tel|ext|fig|apt|inv|acct|vol|pp?|ch|eq|rm|hwy|qty)\.(?= ?[#+]?(?:[A-Z]{1,4}-?)?\d)",
    r"[Nn]o\.(?= ?\d)",
    r"(?:Yahoo|Jeopardy|Joomla)!(?= \w)",
    r"(?:[A-Z]{2,3})?\.NET\b",
)
_TOKEN = re.compile(
    rf"(?P<simple>{_SIMPLE_WORDS})|"
    r"(?P<bullet>(?:(?<![^\r\n]))[ \t]*+(?:[-*+•·–]|\d{1,2}[.)]|[a-z]\)|\(\w\)|#{1,6})[ \t]++(?:\[[ xX]\] )?)"
    r"|(?P<emoji>[\u2600-\u27bf\u2b50\U0001f000-\U0001faff][\ufe0f\u200d\u2600-\u27bf\U0001f000-\U0001faff]*+"
    r"|:(?:middle_finger|fu):|(?<!\w)(?:[:;=]['-]?(?:[()]++|[DPp/])|<3|\^_?\^)(?![\w/]))"
    rf"|(?P<disguised>{DISGUISED})"
    rf"|(?P<number>[$£€¥#]?\d(?:{_LETTERS})?(?>(?:(?:[:/-]|[.,](?=\d)){_LETTERS})*)%?)"
    rf"|(?P<word>{'|'.join(_WITH_OWN_MARK)}"
    r"|(?i:w/o?)(?!\w)|(?<!\*)(?!(?i:[sbd])\*\*(?![*\w]))(?i:f|sh?|b|d|a)\*{2,}+[A-Za-z]*+"
    rf"|{_LETTERS}(?>(?:(?:[-'’ʼ´&*]|(?<=\d)\.(?=\d)){_LETTERS})*)(?: (?:n['’]t|['’](?:s|m|d|ll|re|ve))\b)?)"
    r"|(?P<punctuation>[.!?…]++|-++|[^\w\s*~\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u2060\ufeff\ufe0f])"
)
_PLAIN = str.maketrans(
    {"’": "'", "ʼ": "'", "´": "'", " ": None, PROTECTED: "·", "¶": "·", "–": "-", "—": "-"}
    | dict.fromkeys(INVISIBLE)
)


# Never changed, but not frozen: that would make each token four times as slow to build.
@dataclass(slots=True, unsafe_hash=True)
class Token:
    start: int
    end: int
    text: str
    norm: str  # Lower case, with plain apostrophes and no disguise, or PROTECTED.
    kind: str  # word, number, punctuation, emoji, or the kind of a protected span.

    @property
    def is_word(self) -> bool:
        return self.kind == "word"

    @property
    def is_punctuation(self) -> bool:
        return self.kind == "punctuation"

    @property
    def is_terminal(self) -> bool:
        return self.kind == "punctuation" and self.text[0] in ".!?…"


def tokenise(text: str, protected: Sequence[Span]) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    for span in protected:
        tokens += _plain_tokens(text, position, span.start)
        if span.kind != "markup" and span.kind not in BLOCK_KINDS:
            tokens.append(Token(span.start, span.end, text[span.start : span.end], PROTECTED, span.kind))
        position = span.end
    return [*tokens, *_plain_tokens(text, position, len(text))]


def _plain_tokens(text: str, start: int, end: int) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text, start, end):
        kind, position, found = match.lastgroup, match.start(), match.group()
        if kind == "simple":
            for word in found.split():
                stop = position + len(word)
                tokens.append(Token(position, stop, word, undisguised(word.lower()), "word"))
                position = stop + 1
        elif kind and kind != "bullet":
            norm = found.lower() if found.isalpha() and found.isascii() else found.lower().translate(_PLAIN)
            if kind in ("word", "disguised"):
                kind, norm = "word", undisguised(norm)
            elif kind == "emoji":
                norm = rude_emoji_in(norm) or norm
            tokens.append(Token(position, match.end(), found, norm, kind))
    return tokens
