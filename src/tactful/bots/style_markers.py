"""Finds the words that set polite text apart from blunt text, as Madaan et al. do."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

BUCKETS = 10
LEAST_USES = 2
Gram = tuple[str, ...]


def grams_of(words: Sequence[str], longest: int = 2) -> Iterator[Gram]:
    for size in range(1, longest + 1):
        for first in range(len(words) - size + 1):
            yield tuple(words[first : first + size])


def tfidf_ratios(polite: Sequence[Sequence[Gram]], blunt: Sequence[Sequence[Gram]]) -> dict[Gram, float]:
    """Mean TF-IDF in the polite texts over that in the blunt ones, for what the polite ones use twice."""
    texts = [*polite, *blunt]
    holding = Counter(gram for grams in texts for gram in set(grams))
    idf = {gram: 1 + math.log((1 + len(texts)) / (1 + count)) for gram, count in holding.items()}
    in_polite, in_blunt = _mean_tfidf(polite, idf), _mean_tfidf(blunt, idf)
    uses = Counter(gram for grams in polite for gram in grams)
    # About one use among the blunt texts, so that what they never say has a finite ratio.
    floor = 0.25 / max(len(blunt), 1)
    return {
        gram: in_polite[gram] / (in_blunt.get(gram, 0.0) + floor)
        for gram, count in uses.items()
        if count >= LEAST_USES
    }


def _mean_tfidf(texts: Sequence[Sequence[Gram]], idf: dict[Gram, float]) -> dict[Gram, float]:
    means: dict[Gram, float] = {}
    for grams in texts:
        weights = {gram: count * idf[gram] for gram, count in Counter(grams).items()}
        length = math.hypot(*weights.values())
        for gram, weight in weights.items():
            means[gram] = means.get(gram, 0.0) + weight / length / len(texts)
    return means
