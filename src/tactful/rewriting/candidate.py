"""A version of a message on its way to being the rewrite."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposers.markers.problem import Plan
from tactful.text.edits import Edit, apply_edits, compose_edits


@dataclass(frozen=True)
class Candidate:
    original: Source
    current: Source
    edits: tuple[Edit, ...] = ()  # From the original to the current text.
    plan: Plan | None = None
    warnings: tuple[Notice, ...] = ()  # From the engine.

    @classmethod
    def of(cls, text: str, keep: tuple[str, ...]) -> "Candidate":
        source = Source(Analysis.of(text), keep)
        return cls(source, source)

    @property
    def analysis(self) -> Analysis:
        return self.current.analysis

    @property
    def text(self) -> str:
        return self.current.message.text

    def edited(
        self, edits: Sequence[Edit], plan: Plan | None = None, as_paper: bool = False
    ) -> "Candidate | None":
        """This candidate with further edits, or None if they fail a check."""
        if not edits:
            return Candidate(self.original, self.current, self.edits, plan or self.plan, self.warnings)
        source = Source(Analysis.of(apply_edits(self.text, edits)), self.current.keep)
        if fault_in(self.current, source.analysis, as_paper):
            return None
        joined = compose_edits(self.original.message.text, self.edits, edits)
        return Candidate(self.original, source, joined, plan or self.plan, self.warnings)

    def changed(self, changes: Iterable[Change]) -> "Candidate":
        """This candidate with the changes made, or as it is if they fail a check."""
        return self.edited(draft(self.current, changes)) or self
