"""A trained judge reads both wordings: the point is kept, nothing is added, and the English is sound."""

import math

from tactful.english.words import FUNCTION_WORDS, PLEASES
from tactful.models.judge import default_judge
from tactful.models.wording import Verdict
from tactful.rewriting.proposal import Proposal
from tactful.text.tokens import Token

SLOW = True
# Chosen on held-out pairs and marks: a good wording by a stronger model should mostly pass.
_MOST_DOUBT, _MOST_BROKEN = -0.5, 0.4
_DOUBT_OF_LOST_WORDS, _STEM = 1.2, 4
_MOST_CHANGED_BY_REMOVAL = 0.4


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None:
        return None
    verdict = verdict_on(proposal)
    if not proposal.after.tokens:
        return "it may lose the meaning" if verdict.changed > _MOST_CHANGED_BY_REMOVAL else None
    if _doubt_about(proposal) > _MOST_DOUBT:
        return "it may change the meaning"
    return "its English may be broken" if verdict.broken > _MOST_BROKEN else None


def _doubt_about(proposal: Proposal) -> float:
    return log_odds(verdict_on(proposal).changed) + _DOUBT_OF_LOST_WORDS * math.sqrt(words_lost(proposal))


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))


def words_lost(proposal: Proposal) -> float:
    """Each counts as far as it was not the trouble."""
    assert proposal.need is not None
    readings = proposal.before.analysis.encoding.sentences
    kept = {token.norm[:_STEM] for token in proposal.after.tokens}
    chances = (chance for reading in readings for chance in reading.trouble(proposal.need.trouble))
    return sum(
        1 - chance
        for token, chance in zip(proposal.before.tokens, chances, strict=True)
        if _is_content(token) and token.norm[:_STEM] not in kept
    )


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
