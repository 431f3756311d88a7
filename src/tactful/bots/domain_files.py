"""Reads and writes domain files. docs/domains.md gives the format."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tactful._storage import misspelt_key, read_document, write_document
from tactful.bots.domain import Domain, Phrase
from tactful.bots.stock_phrases import known_use
from tactful.bots.turns import TURNS
from tactful.errors import TactfulError

FORMAT = 1
LONGEST_PHRASE, LONGEST_TERM = 200, 200
MOST_PHRASES = 1000
DomainSource = str | os.PathLike[str] | Mapping[str, Any] | Domain


def load_domain(source: DomainSource) -> Domain:
    """A domain from its file, or from what such a file holds. A Domain is returned as it is."""
    if isinstance(source, Domain):
        return source
    if isinstance(source, Mapping):
        document, name = source, "domain"
    elif isinstance(source, str | os.PathLike):
        document, name = read_document(Path(source), "domain", FORMAT), f"domain file {source}"
    else:
        raise TactfulError(f"A domain cannot be {type(source).__name__}. Give a file's path or its content.")
    try:
        return _domain(document)
    except TactfulError as error:
        raise TactfulError(
            f"Cannot use the {name}. {error}. Correct it, or make it again with `tactful fit domain`."
        ) from error


def save_domain(domain: Domain, buckets: Sequence[Mapping[str, Any]], path: Path) -> None:
    phrases = [
        {"text": p.text, "place": p.place, "turns": list(p.turns), "count": p.count, "ratio": p.ratio}
        for p in domain.phrases
    ]
    content = {"phrases": phrases, "keep": domain.keep, "terms": domain.terms, "buckets": buckets}
    write_document(path, "domain", FORMAT, content, private=True)


def _domain(document: Mapping[str, Any]) -> Domain:
    if document.get("kind", "domain") != "domain" or document.get("format", FORMAT) != FORMAT:
        raise TactfulError(f"It must have the kind 'domain' and the format {FORMAT}")
    if not document.keys() & {"phrases", "terms", "keep"}:
        raise TactfulError("It has no 'phrases', 'terms' or 'keep'")
    if problem := misspelt_key(document, ("phrases", "terms", "keep", "buckets")):
        raise TactfulError(problem)
    phrases = document.get("phrases", [])
    if not isinstance(phrases, list) or len(phrases) > MOST_PHRASES:
        raise TactfulError(f"'phrases' must be a list of at most {MOST_PHRASES:,}")
    return Domain(tuple(map(_phrase, phrases)), _terms(document, "terms"), _terms(document, "keep"))


def _terms(document: Mapping[str, Any], key: str) -> tuple[str, ...]:
    terms = document.get(key, [])
    if not isinstance(terms, list) or not all(isinstance(t, str) and len(t) <= LONGEST_TERM for t in terms):
        raise TactfulError(f"'{key}' must be a list of strings, each of {LONGEST_TERM} characters at most")
    return tuple(term.strip() for term in terms if term.strip())


def _phrase(given: object) -> Phrase:
    entry = given if isinstance(given, Mapping) else {"text": given}
    if problem := misspelt_key(entry, ("text", "place", "turns", "count", "ratio")):
        raise TactfulError(problem)
    text = entry.get("text")
    if not isinstance(text, str) or not any(map(str.isalpha, text)) or len(text) > LONGEST_PHRASE:
        raise TactfulError(f"Each phrase needs a 'text' with words, of {LONGEST_PHRASE} characters at most")
    text = " ".join(text.split())
    place = entry.get("place") or next((p for p in ("start", "end") if known_use(text, p)), None)
    if place not in ("start", "end"):
        raise TactfulError(f"The phrase '{text}' needs a 'place': start or end")
    turns = entry["turns"] if "turns" in entry else known_use(text, place)
    if not isinstance(turns, list | tuple) or not all(isinstance(t, str) and t in TURNS for t in turns):
        raise TactfulError(f"The phrase '{text}' needs a list of 'turns', from: {', '.join(TURNS)}")
    count = entry.get("count", 1)
    if type(count) is not int or not 0 < count < 10**12:
        raise TactfulError(f"The 'count' of '{text}' must be a whole number above 0")
    return Phrase(text, place, tuple(turns), count)
