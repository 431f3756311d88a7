"""Sorts a message's words into grammar, courtesy and what it says."""

import re
from dataclasses import dataclass

from tactful.english.inflection import past
from tactful.english.words import PLEASES, VERBS, is_negation, word_set
from tactful.measure.analysis import Analysis
from tactful.strategies.catalogue import strategies_with
from tactful.text.tokens import PROTECTED, Token

# Models straighten curly quotes, which is no part of the task.
STRAIGHT = str.maketrans("‘’“”", "''\"\"")
SPEAKER, READER = word_set("i me my mine we us our ours"), word_set("you your yours u ur")
# Unlike "before", "only" or "off", these can come and go with the shape of a sentence.
_GRAMMAR = (
    SPEAKER | READER | PLEASES
    | word_set("a an the this that these those it its there some any")
    | word_set("of to for in on at with about as and but so")
    | word_set("am is are was were be been being do does did have has had can could would may might")
    | word_set("also just very really then well oh")
)  # fmt: skip
_PAST = word_set("was were did had")
_PAST_VERBS = {form: verb for verb in sorted(VERBS) if (form := past(verb)) and form not in VERBS}
_ENDINGS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would", "s": "is"}
_SHORT = {
    "y": "why",
    "r": "are",
    "b4": "before",
    "w/o": "without",
    "im": "i am",
    "ive": "i have",
    "whats": "what is",
    "thats": "that is",
    "cannot": "can not",
}
_NEGATED = {"ca": "can", "wo": "will", "sha": "shall"}

_PHRASES = re.compile(
    r"(?<!\S)(?:(?:i am |we are )?(?:so |very )?sorry(?: to (?:bother|trouble) you)?|(?:excuse|pardon) me"
    r"|(?:(?:i|we) apologi[sz]e|apologies)(?: for (?:the|any) (?:trouble|inconvenience))?"
    r"|(?:i|we) (?:would |do )?(?:really |greatly |very much )?appreciate"
    r"(?: (?:it|your help|your assistance))?(?: if)?"
    r"|(?:i|we) would be (?:very |most )?grateful(?: if)?|it would be (?:great|helpful) if"
    r"|(?:i|we) (?:would like|want|need|wish)(?: to (?:know|ask)(?: if| whether)?|(?: you)? to)?"
    r"|i (?:was|am) (?:just )?(?:wondering|hoping|curious)(?: if| whether)?|(?:may|can|could) i ask"
    r"|(?:would|do) you mind|(?:would it be|is it) possible|be (?:so kind as|able) to|if possible"
    r"|(?:let(?:ting)? (?:me|us) know|tell(?:ing)? (?:me|us))(?: if| whether)?|help (?:me|us)(?: understand)?"
    r"|(?<=could you )explain|(?<=please )explain|look into (?:it|this)|assist (?:me|us)"
    r"|(?:when|if) you (?:have|get) (?:a|the) (?:moment|chance|minute)|at your (?:earliest )?convenience"
    r"|(?:thanks|thank you)(?: (?:so|very) much)?(?: in advance)?"
    r"(?: for your (?:time|help|assistance|understanding|patience))?|hello|hi|hey)(?!\S)"
)


@dataclass(frozen=True, slots=True)
class Word:
    token: Token
    norm: str
    stem: str
    is_courtesy: bool

    @property
    def is_grammar(self) -> bool:
        return self.norm in _GRAMMAR

    @property
    def is_content(self) -> bool:
        return not (self.is_grammar or self.is_courtesy)

    @property
    def is_past(self) -> bool:
        return self.norm in _PAST or self.norm in _PAST_VERBS


def words_of(analysis: Analysis, is_original: bool) -> list[Word]:
    """In the original, whatever our own edits would cut counts as courtesy too, since it may be cut."""
    marked = {
        index
        for found in analysis.findings
        if found.strategy in strategies_with("says-nothing")
        or (is_original and (found.removal or found.strategy in strategies_with("obliging")))
        for index in found.indices
    }
    parts = [
        (index, token, norm)
        for index, token in enumerate(analysis.message.tokens)
        if not token.is_punctuation
        for norm in _spelled_out(token.norm)
    ]
    line, phrased = " ".join(norm for _, _, norm in parts), set[int]()
    for match in _PHRASES.finditer(line):
        first = line.count(" ", 0, match.start())
        phrased.update(range(first, first + match[0].count(" ") + 1))
    return [
        Word(token, norm, _stem(token, norm), token.is_word and (index in marked or place in phrased))
        for place, (index, token, norm) in enumerate(parts)
    ]


def _spelled_out(norm: str) -> list[str]:
    if norm in _SHORT:
        return _SHORT[norm].split()
    if is_negation(norm) and (verb := re.fullmatch("(.+)n'?t", norm)):
        return [_NEGATED.get(verb[1], verb[1]), "not"]
    word, _, ending = norm.rpartition("'")
    return [word, _ENDINGS[ending]] if word and ending in _ENDINGS else [norm]


def _stem(token: Token, norm: str) -> str:
    if norm == PROTECTED or not token.is_word:
        return token.text.translate(STRAIGHT)
    if norm in ("no", "whether"):
        return "not" if norm == "no" else "if"
    base = _PAST_VERBS.get(norm, norm)
    base = re.sub(r"(?<=\w\w)(?:ies|ied)$", "y", base)
    base = re.sub(r"(?<=\w\w)(?:ing|(?<!e)ed)$|(?<=\w\w[^s])s$", "", base)
    # "Note" must not become "not".
    return norm if base in ("note", "not") else re.sub(r"(?<=\w{3})e$|(?<=(\w))\1$", "", base)
