"""What every restyled message must pass, whichever engine wrote it."""

from tactful.english.meaning import NUMBER_WORDS
from tactful.rewriting.checks import fault_in
from tactful.rewriting.proposal import Proposal


def fault_in_restyle(proposal: Proposal) -> str | None:
    """What is wrong with a restyling, or None. A misspelled number may be mended, so one may appear."""
    after = iter(token.norm for token in proposal.after.tokens)
    if not all(token.norm in after for token in proposal.before.tokens if token.norm in NUMBER_WORDS):
        return "a number changed"
    return fault_in(proposal)
