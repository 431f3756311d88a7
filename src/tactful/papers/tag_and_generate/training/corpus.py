"""Polite text to learn from, plainer text to set its markers against, and the paper's four set-ups."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from tactful.bots.style_markers import BUCKETS, Gram
from tactful.datasets.messages import messages
from tactful.errors import TactfulError
from tactful.measure.analysis import Analysis
from tactful.papers.tag_and_generate.training.markers import marker_chances, product_nouns
from tactful.running.threads import map_in_order
from tactful.text.message import Message

FEWEST_REPLIES = 200
_FEWEST_IN_BUCKET = 50
_POLITE_BUCKETS, _PLAIN_BUCKETS = 3, 4
_LEAST_SPREAD = 0.35  # Between the polite replies and the plain ones, on the scale from -3 to 3.

Classifier = Callable[[list[str]], Sequence[float]]


@dataclass(frozen=True)
class Corpus:
    polite: Sequence[Message]
    plain: Sequence[Message]


@cache
def enron() -> Corpus:
    """Madaan et al.'s top and bottom buckets."""
    return Corpus(*([Message.parse(text) for text in messages(f"enron-{n}")] for n in ("polite", "blunt")))


def sorted_by_tone(replies: Iterable[str], classifier: Classifier | None = None) -> Corpus:
    texts = [text for text in dict.fromkeys(map(str.strip, replies)) if text]
    if len(texts) < FEWEST_REPLIES:
        raise TactfulError(
            f"{len(texts)} different replies are too few to train on. Give at least {FEWEST_REPLIES}, "
            "and thousands if you can."
        )
    sides = _by_probability(texts, classifier) if classifier else _by_rank(texts)
    return Corpus(*([Message.parse(text) for text in side] for side in sides))


def _by_probability(texts: list[str], classifier: Classifier) -> tuple[list[str], list[str]]:
    """The paper's two buckets. Few shops have many replies above 0.9, so the top tenth counts as well."""
    scored = list(zip(texts, classifier(texts), strict=True))
    top_tenth = sorted(score for _, score in scored)[-len(scored) // BUCKETS]
    polite = [text for text, score in scored if score > 0.9 or score >= max(top_tenth, 0.6)]
    plain = [text for text, score in scored if 0.5 <= score < 0.6]
    if min(len(polite), len(plain)) < _FEWEST_IN_BUCKET:
        raise TactfulError(
            f"The classifier finds {len(polite)} polite replies and {len(plain)} neutral ones, and "
            f"each group needs {_FEWEST_IN_BUCKET}. Give more replies, or leave out --classifier."
        )
    return polite, plain


def _by_rank(texts: list[str]) -> tuple[list[str], list[str]]:
    """Buckets of equal size, so that a shop is measured against itself."""
    scores = map_in_order(lambda text: Analysis.of(text).politeness, texts)
    ranked = sorted(zip(scores, texts, strict=True))
    size = len(ranked) // BUCKETS
    polite, plain = ranked[-_POLITE_BUCKETS * size :], ranked[: _PLAIN_BUCKETS * size]
    high, low = (fmean(score for score, _ in side) for side in (polite, plain))
    if high - low < _LEAST_SPREAD:
        raise TactfulError(
            f"The replies are too much alike in tone (from {low:.2f} to {high:.2f}) to learn politeness "
            "from. Give a mix of your most courteous replies and plain ones."
        )
    return [text for _, text in polite], [text for _, text in plain]


def markers_for(corpus: Corpus, *, from_enron: bool = False, drop_nouns: bool = False) -> dict[Gram, float]:
    source = enron() if from_enron else corpus
    chances = marker_chances(source.polite, source.plain)
    if not drop_nouns:
        return chances
    nouns = product_nouns({word for gram in chances for word in gram}, corpus.polite)
    return {gram: chance for gram, chance in chances.items() if nouns.isdisjoint(gram)}
