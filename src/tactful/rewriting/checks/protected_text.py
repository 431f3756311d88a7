"""Code, links, placeholders and quotations stay byte for byte."""

from tactful.measure.analysis import Analysis
from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    return (
        "protected text changed"
        if _protected(proposal.before.analysis) != _protected(proposal.after.analysis)
        else None
    )


def _protected(analysis: Analysis) -> list[str]:
    message = analysis.message
    return [message.text[span.start : span.end] for span in message.protected]
