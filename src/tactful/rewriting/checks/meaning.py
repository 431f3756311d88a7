"""A trained judge reads both wordings: the point is kept, nothing is added, and the English is sound."""

from tactful.models.judge import default_judge
from tactful.models.wording import Verdict
from tactful.rewriting.proposal import Proposal

SLOW = True
# Chosen on held-out pairs: a good wording by a stronger model should mostly pass.
_MOST_CHANGED, _MOST_BROKEN = 0.7, 0.5
_MOST_CHANGED_BY_REMOVAL = 0.5


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None:
        return None
    verdict = verdict_on(proposal)
    if not proposal.after.tokens:
        return "it may lose the meaning" if verdict.changed > _MOST_CHANGED_BY_REMOVAL else None
    if verdict.changed > _MOST_CHANGED:
        return "it may change the meaning"
    return "its English may be broken" if verdict.broken > _MOST_BROKEN else None


def verdict_on(proposal: Proposal) -> Verdict:
    assert proposal.need is not None
    before, after = (" ".join(side.message.text.split()) for side in (proposal.before, proposal.after))
    return default_judge().verdict(before, after, proposal.need.aim)
