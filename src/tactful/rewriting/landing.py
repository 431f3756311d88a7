"""When a rewrite for a reader or a channel is worth offering: only if it lands clearly nearer."""

from collections.abc import Iterable, Sequence
from itertools import compress

from tactful.rewriting.aim import Aim, Goal
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.choice import Scored, cheapest_for_each_sentence, scored
from tactful.rewriting.proposal import Proposal

# Chosen on the development requests of `benchmarks/round_trip.py`.
_LEAST_GAIN, _MOST_LEFT = 0.15, 0.6  # In points of politeness, and as a share of the gap.
_SAME_TONE = 0.1  # Any other wording moves the score a little.
_MOST_TRIED_ALONE = 8


def clearly_nearer(now: Scored, ranked: Sequence[Scored], aim: Aim, goal: Goal) -> list[Scored]:
    """Those that close much of the gap, or else the message as it is. An unsure loss asks for more."""
    circumstance = aim.circumstance
    least = _LEAST_GAIN + circumstance.spread(now.candidate.analysis)
    nearer = [each for each in ranked if _gains(now.level, each.level, goal, least)]
    if circumstance.round_trip and nearer:
        # The encoder takes broken English for brusque, and no added thanks mends that.
        sent = [each.candidate.analysis for each in (now, *nearer)]
        before, *after = circumstance.less_what_was_lost(sent, circumstance.round_trip)
        nearer = list(compress(nearer, (_gains(before, level, goal, least) for level in after)))
    return nearer or [now]


def _gains(before: float, after: float, goal: Goal, least: float) -> bool:
    gap = float(goal.miss(before))
    return bool(goal.miss(after) <= min(gap - least, gap * _MOST_LEFT))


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
