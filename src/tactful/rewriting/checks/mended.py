"""A rewording gets rid of the trouble that it is for, and brings in no sting."""

from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    need, after = proposal.need, proposal.after
    if need is None:
        return None
    if after.stings and (need.trouble == "sting" or not proposal.before.stings):
        return "it stings"
    return "the trouble is still there" if need.is_left_in(after) else None
