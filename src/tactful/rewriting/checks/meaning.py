"""A trained judge reads both wordings: the point is kept, nothing is added, and the English is sound."""

from tactful.models.judge import Verdict, default_judge
from tactful.rewriting.proposal import Proposal

SLOW = True
# The most doubt about the meaning that passes, by aim. Chosen on the judge's development split.
_MOST_CHANGED = {"polite": 0.15, "direct": 0.15, "firm": 0.15, "formal": 0.15, "casual": 0.15}
_MOST_BROKEN, _LEAST_SEND = 0.3, 0.4


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None:
        return None
    verdict = verdict_on(proposal)
    if verdict.changed > _MOST_CHANGED[proposal.need.aim]:
        return "it may change the meaning"
    if verdict.broken > _MOST_BROKEN:
        return "its English may be broken"
    return "it falls short of the tone wanted" if verdict.send < _LEAST_SEND else None


def verdict_on(proposal: Proposal) -> Verdict:
    assert proposal.need is not None
    before, after = (" ".join(side.message.text.split()) for side in (proposal.before, proposal.after))
    return default_judge().verdict(before, after, proposal.need.aim)
