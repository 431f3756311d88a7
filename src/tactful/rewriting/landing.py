"""When a rewrite for a reader or a channel is worth offering: only if it lands clearly nearer."""

from collections.abc import Iterable, Sequence

from tactful.rewriting.aim import Aim, Goal
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.choice import Scored, cheapest_for_each_sentence, scored
from tactful.rewriting.proposal import Proposal

_LEAST_GAIN = 0.15  # Tried on the development splits of the round_trip and paraphrase benchmarks.
_SAME_TONE = 0.1  # Any other wording moves the score a little.
_MOST_TRIED_ALONE = 8


def clearly_nearer(now: Scored, ranked: Sequence[Scored], aim: Aim, goal: Goal) -> list[Scored]:
    """Those that are, also when only sure losses count, or else the message as it is."""
    nearer = [each for each in ranked if _gains(now.level, each.level, goal)]
    if not nearer:
        return [now]
    before, *after = aim.circumstance.after_sure_losses([each.candidate.analysis for each in (now, *nearer)])
    return [each for each, level in zip(nearer, after, strict=True) if _gains(before, level, goal)] or [now]


def _gains(before: float, after: float, goal: Goal) -> bool:
    return bool(goal.miss(after) <= goal.miss(before) - _LEAST_GAIN)


def in_plainer_words(start: Candidate, proposals: Iterable[Proposal], aim: Aim, goal: Goal) -> Candidate:
    """Every sentence's wording, or failing that one sentence's, if the tone lands no further for it."""
    proposals = list(proposals)
    if not proposals:
        return start
    sentences = list(dict.fromkeys(proposal.sentence for proposal in proposals))[:_MOST_TRIED_ALONE]
    groups = [proposals, *([each for each in proposals if each.sentence == own] for own in sentences)]
    versions = {each.text: each for group in groups for each in cheapest_for_each_sentence(start, group, 2)}
    now, *others = scored([start, *versions.values()], aim)
    most = max(float(goal.miss(now.level)), _SAME_TONE)
    return next((each.candidate for each in others if goal.miss(each.level) <= most), start)
