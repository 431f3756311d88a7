"""A rewording gets rid of the trouble that it is for, and brings in no sting."""

from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    need, after = proposal.need, proposal.after
    if need is None:
        return None
    if after.stings and (need.trouble == "sting" or not proposal.before.stings):
        return "it stings"
    is_left = any(need.is_in(after, sentence) for sentence in after.message.sentences)
    return "the trouble is still there" if is_left else None
