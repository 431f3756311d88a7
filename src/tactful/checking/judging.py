"""Holds one passage to every rule."""

from collections import defaultdict
from dataclasses import dataclass

from tactful.checking.markup import forms, sentence_spans
from tactful.checking.memory import remembered
from tactful.checking.passages import Voice
from tactful.checking.rules import Breach, Speech, breaches_in
from tactful.checking.settings import Settings
from tactful.measure.analysis import Analysis
from tactful.rewriting.editing.source import Source, find_term


@dataclass(frozen=True)
class Flagged:
    """A sentence that breaks rules. Its offsets count in the passage."""

    start: int
    end: int
    sentence: str  # With allowed phrases masked.
    breaches: tuple[Breach, ...]


@remembered(8192, longest=4000)
def judge(text: str, voice: Voice, settings: Settings, prompt: str | None = None) -> tuple[Flagged, ...]:
    text, flagged = masked(text, settings.allow), []
    for offset, stop in forms(text, voice):
        said = text[offset:stop]
        spans = list(sentence_spans(said))
        sentences = tuple(read(said[start:end]) for start, end in spans)
        by_sentence = defaultdict(list)
        for breach in breaches_in(Speech(said, sentences, voice, settings, prompt)):
            by_sentence[spans[breach.sentence]].append(breach)
        flagged += [Flagged(offset + a, offset + b, said[a:b], tuple(v)) for (a, b), v in by_sentence.items()]
    return tuple(sorted(flagged, key=lambda each: each.start))


@remembered(1024, longest=500)
def read(sentence: str) -> Source:
    return Source(Analysis.of(sentence))


def masked(text: str, allowed: tuple[str, ...]) -> str:
    """An allowed phrase becomes code of the same length, which is neither scored nor edited."""
    characters, words = list(text), text.lower()
    for phrase in allowed:
        if phrase.strip() and phrase.split()[0].lower() in words:
            for match in find_term(phrase, text):
                size = len(match.group())
                characters[match.start() : match.end()] = f"`{'x' * (size - 2)}`" if size > 2 else "x" * size
    return "".join(characters)
