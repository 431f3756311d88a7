"""A rewrite brings in no rude strategy."""

from tactful.rewriting.proposal import Proposal
from tactful.strategies.catalogue import catalogue


def fault(proposal: Proposal) -> str | None:
    added = proposal.after.analysis.strategies - proposal.before.analysis.strategies
    # To spell out the writer's own "fyi" adds no condescension.
    if proposal.need and proposal.need.trouble == "informal" and not proposal.after.stings:
        added -= {"Condescension"}
    return "rudeness was added" if any(catalogue()[name].tone == "rude" for name in added) else None
