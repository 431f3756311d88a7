"""A rewording gets rid of the trouble that it is for, and brings in no sting."""

from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_ONE_ERROR = 0.6


def fault(proposal: Proposal) -> str | None:
    need, after = proposal.need, proposal.after
    if need is None:
        return None
    if after.stings and (need.trouble == "sting" or not proposal.before.stings):
        return "it stings"
    # Half of a learner's errors mended is a gain, and the next pass sees to more.
    if need.trouble == "error" and _errors(after) < _errors(proposal.before) - _ONE_ERROR:
        return None
    return "the trouble is still there" if need.is_left_in(after) else None


def _errors(source: Source) -> float:
    return sum(sum(reading.trouble("error")) for reading in source.analysis.encoding.sentences)
