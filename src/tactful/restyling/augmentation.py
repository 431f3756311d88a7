"""Training examples in several styles: a function of one text, and a filter over the whole set."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from tactful.english.identifiers import in_words
from tactful.errors import TactfulError
from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice
from tactful.restyling import Restyler, StyleScores, build_restyler
from tactful.restyling.engine import DOUBTFUL, Engine
from tactful.restyling.neighbours import strays
from tactful.text.annotations import find_annotations, without_annotations
from tactful.text.edits import Edit
from tactful.text.message import checked_text

ORIGINAL, NAME, COMBINED = "original", "name", "combined"
STYLES = (ORIGINAL, "minimal", "enriched")
MAX_COPIES = 20


@dataclass(frozen=True, slots=True)
class Variant:
    text: str
    style: str
    scores: StyleScores
    edits: tuple[Edit, ...] = ()
    warnings: tuple[Notice, ...] = ()

    @property
    def is_doubtful(self) -> bool:
        return any(warning.code == DOUBTFUL for warning in self.warnings)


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
    known = (*STYLES, NAME)
    if not chosen or not set(chosen) <= set(known):
        unknown = next((style for style in chosen if style not in known), "")
        raise TactfulError(f"There is no style named {unknown!r}. Choose from {', '.join(known)}.")
    if not 1 <= copies <= MAX_COPIES:
        raise TactfulError(f"The copies must be from 1 to {MAX_COPIES}, not {copies}.")
    restylers = (build_restyler(s, steps, (), seed, terms, engine) for s in STYLES[1:] if s in chosen)
    return Augmenter(tuple(restylers), copies)


def selected(
    rows: Sequence[tuple[str, Sequence[Variant]]], styles: Collection[str] = STYLES
) -> list[list[Variant]]:
    """What to write for each (label, variants) row: no variant that is doubtful or nearer another label."""
    examples = [(wording_key(variants[0].text), label) for label, variants in rows]
    is_stray = iter(strays(examples, [(wording_key(v.text), label) for label, row in rows for v in row[1:]]))
    unnamed = {label for label, _ in rows if NAME in styles and any(map(str.isalpha, label))}
    sound = []
    for label, (original, *variants) in rows:
        kept = [v for v in variants if not (next(is_stray) or v.is_doubtful) and v.style in styles]
        if label in unnamed and original.text.strip():
            unnamed.remove(label)
            name = wording_key(in_words(label))
            kept.append(Variant(name, NAME, StyleScores.of(Analysis.of(name))))
        sound.append((label, [original, *kept]))
    return list(without_collisions(sound, ORIGINAL in styles))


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
            key = wording_key(variant.text)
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
    groups: dict[str, list[tuple[StyleScores, StyleScores]]] = {
        style: [] for style in (*STYLES, NAME, COMBINED)
    }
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


def wording_key(text: str) -> str:
    """Most classifiers see neither case nor punctuation."""
    plain = without_annotations(text).casefold().replace("’", "").replace("'", "")
    return " ".join("".join(c if c.isalnum() else " " for c in plain).split())
