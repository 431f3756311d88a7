"""Tag-and-generate as an engine: a tagger says where courtesy would go, and a generator writes it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tactful.measure.analysis import Analysis
from tactful.models.folders import MANIFEST, kind_of
from tactful.papers.tag_and_generate.model import KIND, Tag, TagAndGenerate
from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.leftovers import takes_no_courtesy
from tactful.rewriting.proposers.markers.offers import Scope, offers
from tactful.rewriting.proposers.markers.problem import MAX_ADDITIONS, Option, Plan
from tactful.strategies.catalogue import catalogue
from tactful.text.edits import Edit, apply_edits, compose_edits
from tactful.text.message import Message

_REASON = "Written by the generator"
_WHATEVER_FITS = Scope(
    raising=True, matching=True, may_add=True, ceremonial=True, courteous=True, varied=True, thrift=1.0
)
_MARKS = ",.!?"


def is_in(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() and kind_of(folder) == KIND


class TagAndGenerateEngine:
    """The model can only insert, so what the plan takes out or replaces is edited as usual."""

    def __init__(self, folder: Path) -> None:
        self._model = TagAndGenerate(folder)

    def __call__(self, source: Source, plan: Plan, circumstance: Circumstance) -> Sequence[Sequence[Edit]]:
        text = source.message.text
        edits = draft(
            source, [change for option in plan.options if _cuts(option) for change in option.changes]
        )
        edited = Source(Analysis.of(apply_edits(text, edits)), source.keep) if edits else source
        (tags,) = self._model.tags([edited.message])
        if not tags or takes_no_courtesy(edited):
            return [edits]
        options = [option for group in offers(edited, _WHATEVER_FITS) for option in group]
        surest = sorted(tags, key=lambda tag: -tag.chance)
        fills = [fill for tag in surest if (fill := next(_fitting(edited, tag, options), None))]
        choices = [
            *fills[:MAX_ADDITIONS],
            *([change for fill in fills[:count] for change in fill] for count in range(2, MAX_ADDITIONS + 1)),
        ]
        return [edits, *(compose_edits(text, edits, draft(edited, choice)) for choice in choices)]


def _cuts(option: Option) -> bool:
    """A command stops being one when words are put before it, so that is no cut."""
    return any(count < 0 and name != "Command" for name, count in option.effect.items())


def _fitting(source: Source, tag: Tag, options: Sequence[Option]) -> Iterator[list[Change]]:
    """The fills that are courtesy and nothing else, where the message has a site for their strategy.

    Markers are found by counting, so the model also writes facts, and apologies that have no cause.
    """
    sites = [
        (option, change)
        for option in options
        if _has_cause(source, tag.gap, option)
        for change in option.changes
        if change.first == change.stop == tag.gap and change.text.strip(_MARKS) and "\n" not in change.text
    ]
    for fill in tag.fills:
        for option, site in sites:
            sentence = source.sentence_of(site.first - site.after)
            final_marks = [
                change
                for change in option.changes
                if change.text in ("?", ".") and sentence.first < change.first <= sentence.stop
            ]
            changes = [*final_marks, replace(site, text=_punctuated_as(site.text, fill), reason=_REASON)]
            written = Analysis.of(apply_edits(source.message.text, draft(source, changes)))
            words = Counter(token.norm for token in Message.parse(fill).tokens if not token.is_punctuation)
            is_courtesy = words and words <= _courteous_words(written) - _courteous_words(source.analysis)
            wanted = {name for name, count in option.effect.items() if count > 0}
            # "Great," both affirms and is a warm word.
            if is_courtesy and written.strategies - source.analysis.strategies - {"Positive"} == wanted:
                yield changes


def _has_cause(source: Source, gap: int, option: Option) -> bool:
    """A question takes no "Great,", and a "Sorry," only if it asks which thing was meant."""
    if gap == len(source.tokens) or {"Affirmation", "Apology"}.isdisjoint(option.effect):
        return True
    if "?" not in source.tokens[source.sentence_of(gap).stop - 1].text:
        return source.tokens[gap].norm not in ("sorry", "but")
    return "Apology" in option.effect and source.tokens[gap].norm == "which"


def _punctuated_as(usual: str, fill: str) -> str:
    """The site's usual words show what capital and what marks a fill needs there."""
    opening, words, closing = re.split(r"(\w(?:.*\w)?)", usual)
    bare = fill.strip(f"{_MARKS} ")
    return opening + (bare[:1].upper() + bare[1:] if words[0].isupper() else bare) + closing


def _courteous_words(analysis: Analysis) -> Counter[str]:
    found = (finding for finding in analysis.findings if catalogue()[finding.strategy].tone == "courteous")
    return Counter(analysis.message.tokens[n].norm for n in {n for finding in found for n in finding.indices})
