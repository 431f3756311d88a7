"""A sentence may be dropped, but never the whole message."""

from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    has_others = proposal.sentence is not None and len(proposal.source.message.sentences) > 1
    is_empty = all(token.kind == "punctuation" for token in proposal.after.tokens)
    return "nothing is left" if proposal.before.tokens and is_empty and not has_others else None
