"""A version of a message on its way to being the rewrite."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tactful.measure.analysis import Analysis
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposal import Proposal
from tactful.text.edits import Edit, compose_edits

if TYPE_CHECKING:
    from tactful.rewriting.proposers.markers.problem import Plan


@dataclass(frozen=True)
class Candidate:
    original: Source
    current: Source
    edits: tuple[Edit, ...] = ()  # From the original to the current text.
    plan: "Plan | None" = None

    @classmethod
    def of(cls, source: Source) -> "Candidate":
        return cls(source, source)

    @property
    def analysis(self) -> Analysis:
        return self.current.analysis

    @property
    def text(self) -> str:
        return self.current.message.text

    def taking(self, proposal: Proposal) -> "Candidate | None":
        """This candidate with a proposal for its whole current text, or None if that fails a check."""
        if fault_in(proposal):
            return None
        edits = self.edits
        if proposal.edits:
            edits = compose_edits(self.original.message.text, edits, proposal.edits)
        return Candidate(self.original, proposal.after, edits, proposal.plan or self.plan)

    def edited(self, edits: Iterable[Edit]) -> "Candidate | None":
        return self.taking(Proposal(self.current, tuple(edits)))

    def changed(self, changes: Iterable[Change]) -> "Candidate":
        """This candidate with the changes made, or as it is if they fail a check."""
        return self.edited(draft(self.current, changes)) or self
