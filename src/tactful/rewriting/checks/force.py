"""A safety instruction or a personal boundary is never softened by a rewording, nor dropped."""

from tactful.english.patterns import EMERGENCY
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.strategies.catalogue import catalogue


def fault(proposal: Proposal) -> str | None:
    before, after = proposal.before, proposal.after
    if proposal.need is None or not _is_grave(before):
        return None
    added = after.analysis.strategies - before.analysis.strategies
    is_softened = not after.tokens or any(catalogue()[name].tone == "courteous" for name in added)
    return "it softens a safety instruction or a boundary" if is_softened else None


def _is_grave(source: Source) -> bool:
    """Beside an insult the encoder can miss the danger, so the words of an emergency count too."""
    return any(map(source.is_boundary, source.message.sentences)) or any(source.view.matches(EMERGENCY))
