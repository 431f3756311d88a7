"""The form of a message that rules match.

It is the tokens in plain form, one space apart, with ¶ around each sentence and § for each protected
span. So case, apostrophes, wraps and markup never reach a rule.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate

from tactful._lazy import lazy
from tactful.english.disguises import RUDE_EMOJI
from tactful.english.patterns import ABOUT_WORDS, TALKED_ABOUT
from tactful.english.rule import Rule
from tactful.strategies.catalogue import expand
from tactful.text.message import Message
from tactful.text.tokens import Token

_LOOK_BACK = 70
_LONGEST_WORD = 40


class View:
    def __init__(self, message: Message) -> None:
        self.tokens = tokens = message.tokens
        self.openings: set[int] = set()
        self.words = words = ["¶"]
        self._indices: list[int | None] = [None]  # The token behind each word.
        for sentence in message.sentences:
            first = sentence.first
            while first < sentence.stop and (_is_silent(tokens[first]) or tokens[first].text in ",:"):
                first += 1
            shown = [
                index
                for index in range(first, sentence.stop)
                if tokens[index].kind != "emoji" or tokens[index].norm in RUDE_EMOJI
            ]
            self.openings.update(shown[:1])
            self._indices += [*shown, None]
            words += [
                "u.s."
                if (token := tokens[index]).text == "US" and not tokens[index - 1].text.isupper()
                else token.norm[:_LONGEST_WORD]
                for index in shown
            ]
            words.append("¶")
        self.text = f" {' '.join(words)} "
        # Where the space before each word is.
        self.spaces = list(accumulate([len(word) + 1 for word in words], initial=0))

    def matches(self, rule: Rule, spaces: Iterable[int] | None = None) -> Iterator[tuple[int, int]]:
        """The tokens that a rule matches. `spaces`, in order, are the only places where it could start."""
        pattern = _words(rule.match)
        for match in pattern.finditer(self.text) if spaces is None else self._matches_at(pattern, spaces):
            start, end = match.span()
            first = self._indices[bisect_left(self.spaces, start)]
            last = self._indices[bisect_left(self.spaces, end) - 1]
            if first is None or last is None:
                continue
            if rule.follows and not self._follows(rule.follows, start):
                continue
            if rule.precedes and not _words(rule.precedes).match(self.text, end):
                continue
            if rule.not_follows and self._follows(rule.not_follows, start):
                continue
            if rule.not_precedes and _words(rule.not_precedes).match(self.text, end):
                continue
            if self._talked_about.issuperset(range(first, last + 1)):
                continue
            if not (rule.not_in_name and self._in_name(first, last + 1)):
                yield first, last + 1

    @lazy
    def _talked_about(self) -> set[int | None]:
        """In "What does BTW mean?" the word is the topic, and no rule is about it."""
        if ABOUT_WORDS.isdisjoint(self.words):
            return set()
        spans = (match.span(match.lastindex or 0) for match in TALKED_ABOUT.finditer(self.text))
        places = (
            range(bisect_left(self.spaces, start - 1), bisect_left(self.spaces, end)) for start, end in spans
        )
        return {self._indices[place] for words in places for place in words}

    def _matches_at(self, pattern: re.Pattern[str], spaces: Iterable[int]) -> Iterator[re.Match[str]]:
        end = 0
        for space in spaces:
            if space >= end and (match := pattern.match(self.text, space)):
                end = match.end()
                yield match

    def _follows(self, pattern: str, start: int) -> bool:
        return bool(_last_words(pattern).search(self.text, max(0, start - _LOOK_BACK), start))

    def _in_name(self, first: int, stop: int) -> bool:
        """Capitals give away "Good Friday" and "Bloody Mary"."""
        if not _is_capitalised(self.tokens[first]):
            return False
        return stop < len(self.tokens) and stop not in self.openings and _is_capitalised(self.tokens[stop])


def _is_silent(token: Token) -> bool:
    """Whether it does not count as the opening of a sentence."""
    return token.kind in ("emoji", "mention") and token.norm not in RUDE_EMOJI


def _is_capitalised(token: Token) -> bool:
    return token.is_word and token.text[0].isupper() and not token.text.isupper() and token.norm[:2] != "i'"


@cache
def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(f" (?:{expand(pattern)})(?= )")


@cache
def _last_words(pattern: str) -> re.Pattern[str]:
    return re.compile(f" (?:{expand(pattern)})$")
