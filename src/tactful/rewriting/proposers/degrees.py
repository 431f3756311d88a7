"""The same gesture in another degree, for a reader or a channel: a step between keeping and cutting it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tactful.rewriting.aim import Aim
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.formality import like
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.rewriting.proposers.reworder import rewords
from tactful.strategies.markers import Finding

_THANKS = ("thanks", "thank you", "thank you very much")
_WORDS_OF_THANKS = frozenset("many big thanks thank you so very ever much a lot million".split())
_COST = 0.02


def proposer(engine: str, planner: MarkerPlanner) -> Proposer | None:
    return Degrees() if rewords(engine) else None


@dataclass(frozen=True)
class Degrees:
    stage: Stage = "message"
    is_cheap: bool = True

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal]:
        if aim.level != "meant":
            return
        # Only the first of each, so that a long message costs no more than a short one.
        first = {finding.strategy: finding for finding in reversed(source.findings_outside_terms)}
        changes: list[Change] = []
        if "Gratitude" in first and not source.stings:
            changes += _other_thanks(source, first["Gratitude"])
        if "Swearing" in first and "Swearing" in aim.circumstance.banned:
            changes += _without_the_oath(source, first["Swearing"])
        for change in filter(source.allows, changes):
            yield Proposal(source, draft(source, [change]), _COST)


def _other_thanks(source: Source, finding: Finding) -> Iterator[Change]:
    stop = next((n for n in finding.indices if source.tokens[n].norm not in _WORDS_OF_THANKS), finding.stop)
    words = [token.norm for token in source.tokens[finding.first : stop]]
    # "My thanks" and "I want to thank you" are parts of a sentence.
    stands_alone = finding.first in source.view.openings or source.tokens[finding.first - 1].text == ","
    for other in _THANKS if stands_alone and ("thanks" in words or "you" in words) else ():
        if other.split() != words:
            degree = "lightly" if len(other.split()) < len(words) else "warmly"
            yield like(source, finding.first, stop, other, f"Thanks more {degree}")


def _without_the_oath(source: Source, finding: Finding) -> Iterator[Change]:
    """The feeling stays, in words that are no swearing."""
    reason, sentence = "Keeps the emphasis without swearing", source.sentence_of(finding.first)
    if finding.removal != "token":
        return
    if finding.first > sentence.first and source.tag(finding.first - 1) == "wh" and len(finding.indices) > 1:
        yield like(source, finding.first, finding.stop, "on earth", reason)
    elif source.tag(finding.stop) == "adjective" and source.tag(finding.first - 1) == "finite":
        yield like(source, finding.first, finding.stop, "really", reason)
