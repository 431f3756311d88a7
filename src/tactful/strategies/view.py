"""The form of a message that rules match.

It is the tokens in plain form, one space apart, with ¶ around each sentence and § for each protected
span. So case, apostrophes, wraps and markup never reach a rule.
"""

import re
from collections.abc import Iterator
from functools import cache

from tactful.strategies.catalogue import Rule, expand
from tactful.text.message import Message
from tactful.text.tokens import Token

_LOOK_BACK = 70
_LONGEST_WORD = 40


class View:
    def __init__(self, message: Message) -> None:
        self.tokens = message.tokens
        self.starting_at: dict[int, int] = {}
        self.ending_at: dict[int, int] = {}
        self.openings: set[int] = set()
        parts, length = [" ¶"], 2
        for sentence in message.sentences:
            opening = True
            for index in sentence.indices:
                token = message.tokens[index]
                if token.kind == "emoji" or (opening and (token.kind == "mention" or token.text in ",:")):
                    continue
                if opening:
                    self.openings.add(index)
                opening = False
                word = (
                    "u.s." if token.text == "US" and not self.tokens[index - 1].text.isupper() else token.norm
                )
                parts.append(" " + word[:_LONGEST_WORD])
                self.starting_at[length] = index
                length += len(parts[-1])
                self.ending_at[length] = index + 1
            parts.append(" ¶")
            length += 2
        self.text = "".join(parts) + " "

    def matches(self, rule: Rule) -> Iterator[tuple[int, int]]:
        for match in _words(rule.match).finditer(self.text):
            start, end = match.span()
            first, stop = self.starting_at.get(start), self.ending_at.get(end)
            if first is None or stop is None:
                continue
            if rule.follows and not self._follows(rule.follows, start):
                continue
            if rule.precedes and not _words(rule.precedes).match(self.text, end):
                continue
            if rule.not_follows and self._follows(rule.not_follows, start):
                continue
            if rule.not_precedes and _words(rule.not_precedes).match(self.text, end):
                continue
            if not (rule.not_in_name and self._in_name(first, stop)):
                yield first, stop

    def _follows(self, pattern: str, start: int) -> bool:
        return bool(_last_words(pattern).search(self.text, max(0, start - _LOOK_BACK), start))

    def _in_name(self, first: int, stop: int) -> bool:
        """Capitals give away "Good Friday" and "Bloody Mary"."""
        if not _is_capitalised(self.tokens[first]):
            return False
        return stop < len(self.tokens) and stop not in self.openings and _is_capitalised(self.tokens[stop])


def _is_capitalised(token: Token) -> bool:
    return token.is_word and token.text[0].isupper() and not token.text.isupper() and token.norm[:2] != "i'"


@cache
def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(f" (?:{expand(pattern)})(?= )")


@cache
def _last_words(pattern: str) -> re.Pattern[str]:
    return re.compile(f" (?:{expand(pattern)})$")
