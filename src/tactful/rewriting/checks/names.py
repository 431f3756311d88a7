"""No name is lost."""

from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    return (
        "a name was lost"
        if _names(proposal.before) - {token.norm for token in proposal.after.tokens}
        else None
    )


def _names(source: Source) -> set[str]:
    marked = {index for finding in source.analysis.findings if finding.removal for index in finding.indices}
    starts = {sentence.first for sentence in source.message.sentences}
    return {
        token.norm
        for index, token in enumerate(source.tokens)
        if token.text.istitle() and index not in marked and index not in starts and source.is_name(index)
    }
