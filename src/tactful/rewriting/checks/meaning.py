"""A trained judge reads both wordings: the point is kept, nothing is added, and the English is sound."""

import math

from tactful.english.words import FUNCTION_WORDS, PLEASES
from tactful.models.judge import Verdict, default_judge
from tactful.rewriting.proposal import Proposal
from tactful.text.tokens import Token

SLOW = True
# Chosen on held-out pairs and marks: a good wording by a stronger model should mostly pass.
_MOST_DOUBT, _MOST_BROKEN = -0.5, 0.4
_DOUBT_OF_LOST_WORDS, _STEM = 1.2, 4
_MOST_CHANGED_BY_REMOVAL = 0.15


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None:
        return None
    verdict = verdict_on(proposal)
    if not proposal.after.tokens:
        return "it may lose the meaning" if verdict.changed > _MOST_CHANGED_BY_REMOVAL else None
    if doubt_about(proposal) > _MOST_DOUBT:
        return "it may change the meaning"
    return "its English may be broken" if verdict.broken > _MOST_BROKEN else None


def doubt_about(proposal: Proposal) -> float:
    """The judge's log-odds of a changed meaning, and more for each lost word that was not the trouble."""
    assert proposal.need is not None
    before, changed = proposal.before, min(max(verdict_on(proposal).changed, 1e-6), 1 - 1e-6)
    readings = before.analysis.encoding.sentences
    chances = (chance for reading in readings for chance in reading.trouble(proposal.need.trouble))
    kept = {token.norm[:_STEM] for token in proposal.after.tokens}
    lost = sum(
        1 - chance
        for token, chance in zip(before.tokens, chances, strict=True)
        if _is_content(token) and token.norm[:_STEM] not in kept
    )
    return math.log(changed / (1 - changed)) + _DOUBT_OF_LOST_WORDS * math.sqrt(lost)


def _is_content(token: Token) -> bool:
    return (
        token.is_word
        and "'" not in token.norm
        and not (token.norm in FUNCTION_WORDS or token.norm in PLEASES)
    )


def verdict_on(proposal: Proposal) -> Verdict:
    assert proposal.need is not None
    before, after = (" ".join(side.message.text.split()) for side in (proposal.before, proposal.after))
    return default_judge().verdict(before, after, proposal.need.aim)
