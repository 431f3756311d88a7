"""A rewrite brings in no rude strategy."""

from tactful.rewriting.proposal import Proposal
from tactful.strategies.catalogue import catalogue


def fault(proposal: Proposal) -> str | None:
    added = proposal.after.analysis.strategies - proposal.before.analysis.strategies
    return "rudeness was added" if any(catalogue()[name].tone == "rude" for name in added) else None
