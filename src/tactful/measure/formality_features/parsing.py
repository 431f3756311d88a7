"""Turns a message into parsed sentences: the slow step, which callers may do once and keep."""

import re
import textwrap
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from tactful.models.spacy_model import load_spacy
from tactful.text.message import Message, checked_text

EXTRA = "features"
# Spelled so that no tokeniser splits them.
URL, ADDRESS = "xxurl", "xxemail"

_URL = re.compile(r"(?i)(?<![\w+-])(?:[a-z]{2,10}://|www\.|mailto:)[^\s<>\"]*[^\s<>\".,;:!?'’”)\]]")
_ADDRESS = re.compile(r"(?<![\w.+%-])[\w.+%-]++@[\w-]++(?:\.[\w-]++)+")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "..."})
# spaCy takes more than linear time on a long run without spaces, and on a long sentence.
_LONG_RUN = re.compile(r"\S{60}(?=\S)")
_LONGEST_SENTENCE = 1000
_BATCH = 128
_SPACY_LOCK = threading.Lock()


@dataclass(frozen=True, slots=True)
class ParsedToken:
    text: str
    tag: str  # Penn Treebank.
    relation: str
    head: int  # The governor's index. A root governs itself.
    is_stop: bool

    @property
    def is_word(self) -> bool:
        return self.text not in (URL, ADDRESS) and any(map(str.isalnum, self.text))


@dataclass(frozen=True, slots=True)
class Entity:
    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class ParsedSentence:
    text: str
    tokens: tuple[ParsedToken, ...]
    entities: tuple[Entity, ...]
    words: tuple[ParsedToken, ...]

    @property
    def length(self) -> int:
        """In words, and never 0, since counts are divided by it."""
        return len(self.words) or 1


@dataclass(frozen=True, slots=True)
class ParsedMessage:
    sentences: tuple[ParsedSentence, ...]


def replace_links(text: str) -> str:
    return _ADDRESS.sub(ADDRESS, _URL.sub(URL, text))


def parse_messages(texts: Iterable[str]) -> Iterator[ParsedMessage]:
    remaining = iter(texts)
    while batch := [_sentences(checked_text(text)) for text in islice(remaining, _BATCH)]:
        with _SPACY_LOCK:
            documents = map(_undivided, (sentence for message in batch for sentence in message))
            parsed = iter([_read(document) for document in _spacy().pipe(documents, batch_size=_BATCH)])
        yield from (ParsedMessage(tuple(islice(parsed, len(message)))) for message in batch)


def split_tokens(text: str) -> list[str]:
    """The tokens that `parse_messages` would find, at a small part of the cost."""
    with _SPACY_LOCK:
        return [token.text for token in _spacy().make_doc(_tidy(replace_links(text)))]


@cache
def _spacy() -> Any:
    return load_spacy(EXTRA, exclude=["attribute_ruler", "lemmatizer", "senter"])


def _sentences(text: str) -> list[str]:
    text = replace_links(text)
    found = [text[sentence.start : sentence.end] for sentence in Message.parse(text).sentences] or [text]
    return [
        piece
        for sentence in found
        for piece in textwrap.wrap(_tidy(sentence), _LONGEST_SENTENCE, break_on_hyphens=False)
    ]


def _tidy(text: str) -> str:
    encodable = text.encode(errors="replace").decode()
    return _LONG_RUN.sub(r"\g<0> ", " ".join(encodable.translate(_PLAIN).split()))


def _undivided(sentence: str) -> Any:
    """A document that the parser may not split further."""
    document = _spacy().make_doc(sentence)
    for token in document[1:]:
        token.is_sent_start = False
    return document


def _read(document: Any) -> ParsedSentence:
    tokens = tuple(ParsedToken(t.text, t.tag_, t.dep_, t.head.i, t.is_stop) for t in document)
    entities = tuple(Entity(entity.label_, entity.text) for entity in document.ents)
    return ParsedSentence(document.text, tokens, entities, tuple(token for token in tokens if token.is_word))
