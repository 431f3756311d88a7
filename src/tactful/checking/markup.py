"""Finds the sentences among a passage's markup, and tells whether a rewrite leaves that markup working."""

import re
from collections.abc import Iterator

from tactful.checking.passages import Voice
from tactful.text.message import Message

_OPENS = re.compile(r"(?:(?<!\S)[*_~]{1,6}|<(?:b|i|u|em|strong)>)\Z")
_CLOSES = re.compile(r"[*_~]{1,6}(?!\S)|</(?:b|i|u|em|strong)>")
_LONGEST_OPENER = 8
_LONGEST_LABEL = 6
_END_MARK = re.compile(r"[.!?](?!\w)")
# A mark opens or closes emphasis by what stands beside it, and a reference link is found by its words.
_MARKUP = re.compile(r"(?<!\S)([*_~]+)(?![\s*_~])|(?<=[^\s*_~])([*_~]+)|(\[[^\[\]]*\])(?!\()|(</?\w+)")
_IN_QUOTES = re.compile(r'\s*+["“]([^"“”]++)["”]\s*+')
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_BRANCH = re.compile(r"(?<![\w=])=?\w++\s*+\{([A-Z](?>(?:[^{}]|\{[^{}]*+\})*))(?<=[.!?])\}")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each sentence, with the emphasis around it."""
    for sentence in Message.parse(text).sentences:
        opener = _OPENS.search(text, max(0, sentence.start - _LONGEST_OPENER), sentence.start)
        closer = _CLOSES.match(text, sentence.end)
        yield opener.start() if opener else sentence.start, closer.end() if closer else sentence.end


def is_label(text: str) -> bool:
    """A few words with no full stop name a button or a field, as "Delete account" does."""
    return len(text.split()) <= _LONGEST_LABEL and not _END_MARK.search(text)


def keeps_markup(sentence: str, rewritten: str) -> bool:
    return _MARKUP.findall(sentence) == _MARKUP.findall(rewritten)


def forms(text: str, voice: Voice) -> Iterator[tuple[int, int]]:
    """What is said at one time: each of ICU's branches that is a sentence, or of Vue I18n's plurals."""
    if voice != "template":
        # A language model may put its whole reply in quotes, which does not make it someone else's.
        inner = _IN_QUOTES.fullmatch(text) if voice == "reply" else None
        yield inner.span(1) if inner else (0, len(text))
        return
    if choice := _CHOICE.search(text):
        yield 0, len(text)
        yield from (branch.span(1) for branch in _BRANCH.finditer(text, choice.end()))
        return
    start = 0
    for form in text.split(" | "):
        yield start, start + len(form)
        start += len(form) + len(" | ")
