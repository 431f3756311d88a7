"""Chooses the style markers, and takes them out of polite text for the networks to put back."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from scipy.stats import rankdata

from tactful.bots.style_markers import Gram, grams_of, tfidf_ratios
from tactful.measure.analysis import Analysis
from tactful.text.message import Message
from tactful.text.tokens import PROTECTED

MARKER_SHARE = 0.1
_USES_READ = 2


@dataclass(frozen=True)
class Tagged:
    kept: list[int]  # The positions of the words that stay.
    fills: dict[int, list[str]]  # What was taken from each gap between those.


def marker_chances(polite: Sequence[Message], plain: Sequence[Message]) -> dict[Gram, float]:
    """The top tenth by TF-IDF ratio. The chance of being tagged rises with the rank, from 0 to 1."""
    ratios = tfidf_ratios(*([_grams(message) for message in side] for side in (polite, plain)))
    ranks = rankdata(list(ratios.values())) / max(len(ratios), 1)
    return {
        gram: float(1 - (1 - rank) / MARKER_SHARE)
        for (gram, ratio), rank in zip(ratios.items(), ranks, strict=True)
        if rank > 1 - MARKER_SHARE and ratio > 1
    }


def _grams(message: Message) -> list[Gram]:
    return [gram for gram in grams_of([token.norm for token in message.tokens]) if PROTECTED not in gram]


def product_nouns(words: Collection[str], texts: Iterable[Message]) -> set[str]:
    """Those of the words that the texts use as a noun or a name, and not as part of a courtesy."""
    read: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for message in texts:
        # The encoder is slow, so it reads only a few uses of each word.
        if any(token.norm in words and read[token.norm] < _USES_READ for token in message.tokens):
            analysis = Analysis(message)
            courtesies = {index for finding in analysis.findings for index in finding.indices}
            for index, (token, tag) in enumerate(zip(message.tokens, analysis.encoding.tags, strict=True)):
                read[token.norm] += 1
                as_noun[token.norm] += tag in ("noun", "name", "acronym") and index not in courtesies
    return {word for word in words if as_noun[word] and 2 * as_noun[word] >= read[word]}


def take_markers(words: Sequence[str], chances: Mapping[Gram, float], rng: random.Random) -> Tagged:
    """Each marker is taken by its chance, the longest first. Markers that touch share one tag."""
    tagged = Tagged([], {})
    index = 0
    while index < len(words):
        grams = (tuple(words[index : index + size]) for size in (2, 1) if index + size <= len(words))
        if marker := next((gram for gram in grams if rng.random() < chances.get(gram, 0.0)), None):
            tagged.fills.setdefault(len(tagged.kept), []).extend(marker)
            index += len(marker)
        else:
            tagged.kept.append(index)
            index += 1
    return tagged
