"""The shipped reworder as a proposer: other wordings for each sentence that markers cannot mend."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice
from tactful.models.judge import Judge, default_judge
from tactful.models.reworder import Reworder, default_reworder
from tactful.rewriting.aim import Aim
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need, needy_sentences
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.rewriting.stripping import by_rule
from tactful.rewriting.trust import trust_in
from tactful.rewriting.wordings import POINTLESS, Offer, pointlessness, sound_wordings
from tactful.services.chat import is_chat_spec

ENGINE = "reword"
# A third of this model's wordings change the meaning, so it offers only those that are far safer than the
# checks require. docs/research/rewording.md says how these were chosen.
_MOST_RISK = {"sting": 0.09, "hedge": 0.09, "padding": 0.09, "informal": 0.12, "stiff": 0.22, "error": 0.12}
_MOST_RISK_OF_A_DROP, _LEAST_PROMISE = 0.2, 0.42
_LESS_PROMISE = {"stiff": 0.35, "error": 0.25}  # Here a part mended is better than none.
_FINE_ABOVE = 0.85
_DROP_REASONS = {"spite": "Drops a sentence that only hurts", "filler": "Drops a sentence that only pads"}
_COST_OF_RISK, _COST_OF_A_LETTER = 3.0, 0.0005


def proposer(engine: str, planner: MarkerPlanner) -> Proposer | None:
    """It also stands by for a chat model, whose wording may fail the checks."""
    return TrainedReworder() if engine == ENGINE or is_chat_spec(engine) else None


@dataclass(frozen=True)
class TrainedReworder:
    stage: Stage = "sentences"
    is_cheap: bool = True

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal | Notice]:
        for sentence, need in needy_sentences(source, aim):
            yield Proposal(source, (), sentence=sentence)  # Tells whoever watches how far the work has come.
            # Out of its message, a line may pass for a signature or a quote, and have no words to reword.
            if not source.alone(sentence).tokens or _rules_suffice(source.alone(sentence), need):
                continue
            reading = source.reading_of(sentence)
            alone = source.alone(sentence).message.text
            for wording, cost in _judged(alone, source.keep, need, default_reworder(), default_judge()):
                if wording:
                    yield Proposal.rewording(source, sentence, wording, need.remedy(reading), cost, need)
                else:
                    yield Proposal.removal(
                        source, sentence, _DROP_REASONS[POINTLESS[need.trouble]], cost, need
                    )


def _rules_suffice(alone: Source, need: Need) -> bool:
    """Cutting a swear word or calming capitals is safer than any model, and spares loading one."""
    if need.trouble != "sting":
        return False
    stripped = by_rule(Candidate.of(alone), need.aim)
    return bool(stripped.edits) and not need.is_left_in(stripped.current)


@lru_cache(maxsize=512)  # A second pass meets again every sentence that the first could not mend.
def _judged(
    text: str, keep: tuple[str, ...], need: Need, reworder: Reworder, judge: Judge
) -> list[tuple[str, float]]:
    """The likeliest wordings that can be trusted, each with its cost."""
    line = " ".join(text.split())
    if judge.verdict(line, line, need.aim).send > _FINE_ABOVE:
        return []  # The encoder is small, and a second opinion keeps its false alarms from the model.
    alone = Source(Analysis.of(text), keep)
    costs = ((offer.text, _cost(offer, need)) for offer in sound_wordings(alone, need, reworder))
    return [(wording, cost) for wording, cost in costs if cost is not None]


def _cost(offer: Offer, need: Need) -> float | None:
    """None if it cannot be trusted."""
    risk, promise = trust_in(offer)
    if not offer.text:
        # The surer the encoder is that a sentence has no point, the less sure the judge need be.
        pointless = pointlessness(offer.proposal.before, need)
        return (
            1 - pointless + _COST_OF_RISK * risk if risk <= min(2 * pointless, _MOST_RISK_OF_A_DROP) else None
        )
    least = _LESS_PROMISE.get(need.trouble, _LEAST_PROMISE)
    if risk > _MOST_RISK[need.trouble] or promise < least:
        return None
    letters = sum(edit.end - edit.start + len(edit.replacement) for edit in offer.proposal.edits)
    return 1 - promise + _COST_OF_RISK * risk + _COST_OF_A_LETTER * letters
