"""The clauses that open or close a reply and say nothing but courtesy, and the turns that each suits."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from tactful.bots.domain import Place
from tactful.english import TABLES
from tactful.english.words import FUNCTION_WORDS, word_set
from tactful.rewriting.editing.source import Source

_LONGEST = 12  # Words.
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


@dataclass(frozen=True)
class Edge:
    """A clause at one end of a reply, which could be lifted off it."""

    place: Place
    words: tuple[str, ...]
    text: str  # As it was written, with its final mark.


def edges_of(source: Source) -> Iterator[Edge]:
    """The first clause and the last sentence, where they hold only words that are free of content."""
    tokens, sentences = source.tokens, source.message.sentences
    stop = next((n for n, token in enumerate(tokens[: _LONGEST + 1]) if not token.is_word), None)
    spans: list[tuple[Place, int, int]] = []
    norms = [token.norm for token in tokens[: stop or _LONGEST]]
    lead_in = next((n for n in range(len(norms) - 1, 0, -1) if is_lead_in(" ".join(norms[:n]))), None)
    if lead_in:
        yield Edge("start", tuple(norms[:lead_in]), f"{_typed(source, 0, lead_in)},")
    elif stop and stop + 1 < len(tokens) and (tokens[stop].is_terminal or tokens[stop].text in ",-"):
        spans.append(("start", 0, stop))
    if len(sentences) > 1:
        last = sentences[-1]
        spans.append(("end", last.first, max((n + 1 for n in last.indices if tokens[n].is_word), default=0)))
    for place, first, stop in spans:
        inner = [n for n in range(first, stop) if tokens[n].text != ","]
        if not 0 < len(inner) <= _LONGEST or not all(tokens[n].is_word for n in inner):
            continue
        text = _typed(source, first, stop)
        if all(_is_free_of_content(source, n) for n in inner) or (_use(text, place) or {}).get("open"):
            mark = tokens[stop].text[0] if stop < len(tokens) and tokens[stop].is_punctuation else "."
            yield Edge(place, tuple(tokens[n].norm for n in inner), text + mark.replace("-", ","))


def known_use(text: str, place: str) -> tuple[str, ...] | None:
    """The turns that a phrase suits, if its kind is a known one. Some kinds suit none."""
    use = _use(text, place)
    return None if use is None else tuple(use["turns"])


def kind_of(text: str, place: str) -> str | None:
    use = _use(text, place)
    return None if use is None else str(use["kind"])


def is_lead_in(text: str) -> bool:
    """Whether a phrase runs into the reply with no mark, as "I'm afraid" does."""
    return bool((_use(text, "start") or {}).get("runs_on"))


def has_name(text: str, place: str) -> bool:
    return (_use(text, place) or {}).get("open") == "name"


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


@cache
def courtesy_words() -> frozenset[str]:
    return FUNCTION_WORDS | word_set(_written()["words"])


def _typed(source: Source, first: int, stop: int) -> str:
    return " ".join(source.message.text[source.tokens[first].start : source.tokens[stop - 1].end].split())


def _is_free_of_content(source: Source, index: int) -> bool:
    return source.tokens[index].norm in courtesy_words() or source.tag(index) == "interjection"


@lru_cache(maxsize=4096)
def _use(text: str, place: str) -> dict[str, Any] | None:
    words = " ".join(words_of(text)).removesuffix(" but")
    uses = (use for use in _written()["uses"] if use.get("place", place) == place)
    return next((use for use in uses if re.fullmatch(use["match"], words)), None)


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads((TABLES / "stock_phrases.toml").read_text(encoding="utf-8"))
