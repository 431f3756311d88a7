"""Training examples in several styles: a function of one text, and a filter over the whole set."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from tactful.errors import TactfulError
from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice
from tactful.restyling import Restyler, StyleScores, build_restyler
from tactful.restyling.engine import Engine
from tactful.text.annotations import find_annotations, without_annotations
from tactful.text.edits import Edit
from tactful.text.message import checked_text

ORIGINAL, COMBINED = "original", "combined"
STYLES = (ORIGINAL, "minimal", "enriched")
MAX_COPIES = 20


@dataclass(frozen=True, slots=True)
class Variant:
    text: str
    style: str
    scores: StyleScores
    edits: tuple[Edit, ...] = ()
    warnings: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Augmenter:
    """A text's variants, the original first. They depend on nothing but the text and the settings."""

    restylers: tuple[Restyler, ...]
    copies: int = 1

    def __call__(self, text: str) -> list[Variant]:
        variants = [Variant(text, ORIGINAL, StyleScores.of(Analysis.of(checked_text(text))))]
        # Most annotations are protected spans already. As kept terms, all of them are.
        entities = [text[span.start : span.end] for span in find_annotations(text)]
        for restyler in self.restylers:
            keeping = replace(restyler, keep=(*restyler.keep, *entities))
            for copy in range(self.copies):
                result = keeping(text, copy)
                variants.append(
                    Variant(result.rewrite, restyler.style, result.after, result.edits, result.warnings)
                )
        return variants


def build_augmenter(
    styles: Iterable[str] = STYLES,
    copies: int = 1,
    steps: int = 1,
    seed: int = 0,
    keep: Iterable[str] = (),
    engine: Engine | str | None = None,
) -> Augmenter:
    chosen, terms = list(styles), list(keep)
    if not chosen or not set(chosen) <= set(STYLES):
        unknown = next((style for style in chosen if style not in STYLES), "")
        raise TactfulError(f"There is no style named {unknown!r}. Choose from {', '.join(STYLES)}.")
    if not 1 <= copies <= MAX_COPIES:
        raise TactfulError(f"The copies must be from 1 to {MAX_COPIES}, not {copies}.")
    restylers = (build_restyler(s, steps, (), seed, terms, engine) for s in STYLES[1:] if s in chosen)
    return Augmenter(tuple(restylers), copies)


def without_collisions(
    rows: Sequence[tuple[Hashable, Sequence[Variant]]], with_originals: bool = True
) -> Iterator[list[Variant]]:
    """Each (label, variants) row, less the variants that repeat a text or that another label also has.

    An original is never dropped as a repeat. Which of two like variants stays does not depend on their order.
    """
    labels = defaultdict(set)
    best: dict[str, tuple[bool, str, str, str, int, int]] = {}
    for row, (label, variants) in enumerate(rows):
        for place, variant in enumerate(variants):
            key = _key(variant.text)
            labels[key].add(label)
            if place or with_originals:
                claim = (place > 0, variant.text, variant.style, variants[0].text, row, place)
                best[key] = min(claim, best.get(key, claim))
    winners = {claim[-2:] for key, claim in best.items() if len(labels[key]) == 1}
    for row, (_, variants) in enumerate(rows):
        yield [
            v for place, v in enumerate(variants) if ((row, place) in winners if place else with_originals)
        ]


def style_shifts(
    rows: Iterable[Sequence[Variant]], written: Iterable[Sequence[Variant]]
) -> dict[str, tuple[int, tuple[float, ...]]]:
    """The paper's Table 2: for each style and for all that is `written`, its rows, and its mean scores'
    relative change. Each variant is set against its own original, since the tersest rows have none."""
    groups: dict[str, list[tuple[StyleScores, StyleScores]]] = {style: [] for style in (*STYLES, COMBINED)}
    for (original, *_), variants in zip(rows, written, strict=True):
        for variant in variants:
            for name in (variant.style, COMBINED):
                groups[name].append((original.scores, variant.scores))
    return {name: (len(pairs), _changes(pairs)) for name, pairs in groups.items() if pairs}


def _changes(pairs: Sequence[tuple[StyleScores, StyleScores]]) -> tuple[float, ...]:
    before, after = (_means(side) for side in zip(*pairs, strict=True))
    return tuple(new / old - 1 for old, new in zip(before, after, strict=True))


def _means(scores: Sequence[StyleScores]) -> list[float]:
    return [fmean(scale) for scale in zip(*scores, strict=True)]


def _key(text: str) -> str:
    """Most classifiers see neither case nor punctuation."""
    plain = without_annotations(text).casefold().replace("’", "").replace("'", "")
    return " ".join("".join(c if c.isalnum() else " " for c in plain).split())
