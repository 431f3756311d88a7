"""Chooses among proposals, once each has met the checks. Each stage of a rewrite has its own rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from tactful.rewriting.aim import Aim, Goal
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.checks import fault_in, names_of_checks
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.stripping import with_formality
from tactful.text.edits import Edit
from tactful.text.sentences import Sentence

# Reaching a level is worth an edit that a slightly nearer miss would not be.
_REACHING_BONUS = 0.3
_LEAST_GAIN, _COST_OF_A_WORD = 0.1, 0.08
# Sentences that each pass alone can fail these together, as when every one is dropped.
_CHECKED_AGAIN = frozenset({"protected_text", "something_left"})


@dataclass(frozen=True)
class Scored:
    candidate: Candidate
    level: float  # What the receiver perceives.


def scored(candidates: Sequence[Candidate], aim: Aim) -> list[Scored]:
    return list(map(Scored, candidates, aim.circumstance.levels([each.analysis for each in candidates])))


def cheapest_for_each_sentence(
    start: Candidate, proposals: Iterable[Proposal], count: int = 1
) -> list[Candidate]:
    """The message with each sentence's cheapest proposal that passes, then with its second, up to `count`.

    A sentence for which nothing passes stays as it is. Dearer proposals are never checked.
    """
    offered: dict[Sentence | None, list[Proposal]] = defaultdict(list)
    for proposal in sorted(proposals, key=lambda proposal: proposal.cost):
        if proposal.edits:
            offered[proposal.sentence].append(proposal)
    passing = [found for own in offered.values() if (found := list(islice(_distinct_and_sound(own), count)))]
    ranks = range(max(map(len, passing), default=1))
    return [_together(start, [own[min(rank, len(own) - 1)] for own in passing]) for rank in ranks]


def _distinct_and_sound(proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    """Another mark or capital makes no other wording."""
    seen = set()
    for proposal in proposals:
        words = tuple(token.norm for token in proposal.after.tokens if not token.is_punctuation)
        if words not in seen and not fault_in(proposal):
            seen.add(words)
            yield proposal


def _together(start: Candidate, chosen: Sequence[Proposal]) -> Candidate:
    waives = names_of_checks() - _CHECKED_AGAIN
    for attempt in (chosen, [proposal for proposal in chosen if proposal.kind != "removal"]):
        if together := start.taking(Proposal(start.current, _joined(start.text, attempt), waives=waives)):
            return together
    return start


def nearest_first(start: Candidate, proposals: Iterable[Proposal], aim: Aim, goal: Goal) -> list[Scored]:
    """By how far each misses the goal, and what it costs. If none passes, the message stays as it is."""
    found: dict[tuple[str, str], tuple[Candidate, float]] = {}
    for proposal in proposals:
        key = proposal.after.message.text, proposal.kind
        if key not in found and (candidate := start.taking(proposal)):
            found[key] = candidate, proposal.cost
    candidates, costs = zip(*(found.values() or [(start, 0.0)]), strict=True)
    pairs = zip(scored(candidates, aim), costs, strict=True)
    return [each for each, _ in sorted(pairs, key=lambda pair: _badness(pair[0], pair[1], aim, goal))]


def gains_over(best: Scored, proposals: Iterable[Proposal], aim: Aim, goal: Goal) -> list[Scored]:
    """Those that come clearly nearer the goal than the best so far. Of two as near, the shorter is first."""
    passing = filter(None, map(best.candidate.taking, proposals))
    made = scored([with_formality(candidate, aim.formality) for candidate in passing], aim)
    least = max(0.0, float(goal.miss(best.level)) - _LEAST_GAIN)
    return sorted(
        (each for each in made if goal.miss(each.level) <= least),
        key=lambda each: float(goal.miss(each.level)) + _COST_OF_A_WORD * len(each.candidate.current.tokens),
    )


def _badness(scored: Scored, cost: float, aim: Aim, goal: Goal) -> tuple[int, float, int]:
    candidate, circumstance = scored.candidate, aim.circumstance
    # With a real round trip, what comes back is known, so an at-risk marker is no longer a risk.
    banned = circumstance.avoid if circumstance.round_trip else circumstance.forbidden
    kept_banned = len(banned.intersection(circumstance.markers(candidate.analysis))) if banned else 0
    bonus = _REACHING_BONUS if goal.is_reached(scored.level) and aim.level != "meant" else 0.0
    size = sum(edit.end - edit.start + len(edit.replacement) for edit in candidate.edits)
    return kept_banned, round(float(goal.miss(scored.level)) + cost - bonus, 2), size


def _joined(text: str, proposals: Iterable[Proposal]) -> list[Edit]:
    """The proposals' edits, in order. Neighbours that are both dropped go with one space, not two."""
    edits: list[Edit] = []
    for edit in sorted((e for each in proposals for e in each.edits), key=lambda e: (e.start, e.end)):
        last = edits[-1] if edits else None
        if last and last.kind == edit.kind == "removal" and edit.start <= last.end:
            # Where both claim the space between them, none follows, so the one before them goes.
            start = len(text[: last.start].rstrip()) if edit.start < last.end else last.start
            edits[-1] = replace(last, start=start, end=edit.end)
        else:
            start = max(edit.start, last.end if last else 0)
            edits.append(replace(edit, start=start, end=max(start, edit.end)))
    return edits
