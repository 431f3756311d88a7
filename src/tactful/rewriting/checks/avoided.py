"""A rewording brings in no strategy that the user, the channel or the writer's role rules out."""

from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None:
        return None
    used = proposal.need.barred & (proposal.after.analysis.strategies - proposal.before.analysis.strategies)
    return f"it uses {', '.join(sorted(used))}, which must be avoided" if used else None
