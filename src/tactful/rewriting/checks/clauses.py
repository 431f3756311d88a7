"""A rewording keeps a condition, a consequence and a request, which the judge may take for padding."""

import re

from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.proposal import Proposal

_BINDS = re.compile(r"\b(?:unless|only if|but if|otherwise|or (?:else \w+|you|i|we)\b)")
_ONLY_COURTESY = re.compile(
    r"only if (?:it's|it is|that's) (?:no|not)\b|only if you (?:don't mind|have time)"
)
_STILL_BINDS = re.compile(r"\b(?:unless|if|otherwise|or|when|provided|as long as)\b")
_ASKS = re.compile(r"\b(?:if|whether) you(?:'d| could| might| would| can)\b")
_STILL_ASKS = re.compile(r"\?|\b(?:please|need|like|want|if you|otherwise)\b")


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None:
        return None
    before, after = (
        " ".join(token.norm for token in side.tokens) for side in (proposal.before, proposal.after)
    )
    binds = _BINDS.search(_ONLY_COURTESY.sub("", before))
    if binds and not _STILL_BINDS.search(after) and not _is_jab(proposal):
        return "a condition or a consequence was lost"
    is_timid = proposal.need.trouble in ("hedge", "padding") and after and _ASKS.search(before)
    is_lost = is_timid and not (_STILL_ASKS.search(after) or find_requests(proposal.after))
    return "a request was lost" if is_lost else None


def _is_jab(proposal: Proposal) -> bool:
    """ "Either you can't count or you don't care" sets no condition."""
    return not proposal.after.tokens and proposal.before.stings
