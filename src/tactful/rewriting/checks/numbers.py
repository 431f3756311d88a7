"""Numbers stay as they are, in their order, and none is new."""

from tactful.measure.analysis import Analysis
from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    return (
        "a number changed"
        if _numbers(proposal.before.analysis) != _numbers(proposal.after.analysis)
        else None
    )


def _numbers(analysis: Analysis) -> list[str]:
    return [token.text for token in analysis.message.tokens if token.kind == "number"]
