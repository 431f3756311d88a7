"""What a proposer offers: edits to one sentence or to the whole message, at a cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tactful._lazy import lazy
from tactful.measure.analysis import Analysis
from tactful.rewriting.editing.draft import cut_sentence
from tactful.rewriting.editing.source import Source
from tactful.text.edits import Edit, Kind, apply_edits, kind_of, rewording_edits, shifted
from tactful.text.sentences import Sentence

if TYPE_CHECKING:
    from tactful.rewriting.needs import Need
    from tactful.rewriting.proposers.markers.problem import Plan


@dataclass(frozen=True)
class Proposal:
    source: Source
    edits: Sequence[Edit]  # By offset in the source's text, in order, each with its reason.
    cost: float = 0.0
    sentence: Sentence | None = None  # The one sentence that it edits, for a proposer of sentences.
    plan: "Plan | None" = None  # The marker plan that it puts into words.
    waives: frozenset[str] = frozenset()  # Checks, by name, that a published system does not make.
    need: "Need | None" = None  # What a model's wording is to mend. The judge reads every such wording.

    @classmethod
    def rewording(
        cls,
        source: Source,
        sentence: Sentence,
        wording: str,
        reason: str,
        cost: float,
        need: "Need | None" = None,
    ) -> "Proposal":
        """Another wording of a sentence. Words that it shares with the old one keep their bytes."""
        edits = rewording_edits(source.message.text[sentence.start : sentence.end], wording, reason)
        return cls(source, shifted(edits, sentence.start), cost, sentence, need=need)

    @classmethod
    def removal(
        cls, source: Source, sentence: Sentence, reason: str, cost: float, need: "Need | None" = None
    ) -> "Proposal":
        """Drops a sentence, with one of the spaces beside it."""
        return cls(
            source,
            [replace(cut_sentence(source, sentence, reason), kind="removal")],
            cost,
            sentence,
            need=need,
        )

    @property
    def kind(self) -> Kind:
        return kind_of(self.edits)

    @property
    def before(self) -> Source:
        """What the checks read: the sentence alone if it names one, and otherwise the whole message."""
        return self.source if self.sentence is None else self.source.alone(self.sentence)

    @lazy
    def after(self) -> Source:
        """`before`, edited. It is parsed once, and encoded only if something asks for that."""
        if not self.edits:
            return self.before
        text = self.source.message.text
        if self.sentence is None:
            return Source(Analysis.of(apply_edits(text, self.edits)), self.source.keep)
        start, end = min(self.sentence.start, self.edits[0].start), max(self.sentence.end, self.edits[-1].end)
        edited = apply_edits(text[start:end], shifted(self.edits, -start))
        return Source(Analysis.of(edited.strip()), self.source.keep)
