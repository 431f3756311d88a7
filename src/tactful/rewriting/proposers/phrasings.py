"""Plain wordings for the set phrases that a translator is known, or seen, to lose."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tactful.channels.phrasings import Use, set_phrases
from tactful.rewriting.aim import Aim
from tactful.rewriting.circumstance import RoundTrip
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.formality import like
from tactful.rewriting.editing.framing import FRAMES, reframe
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.rewriting.proposers.reworder import rewords
from tactful.text.edits import Edit
from tactful.text.sentences import Sentence

_REASON = "Survives translation"
_LEAST_GAIN = 0.7  # In the share of round trips that a wording survives.


def proposer(engine: str, planner: MarkerPlanner) -> Proposer | None:
    return PlainPhrasings() if rewords(engine) else None


@dataclass(frozen=True)
class _Swap:
    use: Use
    wording: str
    changes: Sequence[Change]


@dataclass(frozen=True)
class PlainPhrasings:
    stage: Stage = "translation"
    is_cheap: bool = True

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal]:
        circumstance, swaps = aim.circumstance, list(_swaps(source))
        if circumstance.round_trip:
            swaps = _seen_to_help(source, swaps, circumstance.round_trip)
        else:
            swaps = _known_to_help(swaps, circumstance.wordings)
        chosen: dict[Sentence, dict[Use, _Swap]] = defaultdict(dict)
        for swap in swaps:
            chosen[source.sentence_of(swap.use.first)].setdefault(swap.use, swap)
        for sentence, own in chosen.items():
            # All of a sentence's together are the cheapest. Each alone may move the tone less.
            for group in [list(own.values()), *([swap] for swap in own.values() if len(own) > 1)]:
                proposal = _proposal(source, group)
                added = proposal.after.analysis.strategies - source.strategies_in(sentence)
                if added.isdisjoint(circumstance.avoid | aim.manner.unfit):
                    yield proposal


def _swaps(source: Source) -> Iterator[_Swap]:
    for use in set_phrases(source.view):
        sentence = source.sentence_of(use.first)
        if not (source.stings_in(sentence) or source.is_boundary(sentence)):
            for wording in use.phrasing.plain:
                changes = _changes(source, use, wording)
                if changes and all(map(source.allows, changes)):
                    yield _Swap(use, wording, changes)


def _changes(source: Source, use: Use, wording: str) -> list[Change]:
    if not use.phrasing.request:
        return [like(source, use.first, use.stop, wording, _REASON)]
    requests = [each for each in find_requests(source) if each.first == use.first]
    frame = next(frame for frame in FRAMES if frame.words == wording)
    return reframe(source, requests, replace(frame, reason=_REASON))


def _proposal(source: Source, swaps: Sequence[_Swap]) -> Proposal:
    drafted = draft(source, [change for swap in swaps for change in swap.changes])
    edits: list[Edit] = [replace(edit, reason=_REASON) for edit in drafted]
    return Proposal(source, edits, -len(swaps), source.sentence_of(swaps[0].use.first))


def _known_to_help(swaps: Sequence[_Swap], rates: Mapping[str, float]) -> list[_Swap]:
    return [s for s in swaps if rates.get(s.wording, 0.0) - rates.get(s.use.wording, 1.0) >= _LEAST_GAIN]


def _seen_to_help(source: Source, swaps: Sequence[_Swap], round_trip: RoundTrip) -> list[_Swap]:
    """The phrase does not come back from its own sentence, and the plain wording does."""
    proposals = [_proposal(source, [swap]) for swap in swaps]
    sent = [side.message.text for proposal in proposals for side in (proposal.before, proposal.after)]
    returned = round_trip(sent) if sent else []
    return [
        swap
        for swap, before, after in zip(swaps, returned[::2], returned[1::2], strict=True)
        if swap.use.phrasing.came_back(after) and not swap.use.phrasing.came_back(before)
    ]
