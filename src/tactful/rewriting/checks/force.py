"""A safety instruction or a personal boundary is never softened by a rewording, nor dropped."""

from tactful.rewriting.proposal import Proposal
from tactful.strategies.catalogue import catalogue


def fault(proposal: Proposal) -> str | None:
    before, after = proposal.before, proposal.after
    if proposal.need is None or not any(map(before.is_boundary, before.message.sentences)):
        return None
    added = after.analysis.strategies - before.analysis.strategies
    is_softened = not after.tokens or any(catalogue()[name].tone == "courteous" for name in added)
    return "it softens a safety instruction or a boundary" if is_softened else None
