"""The shipped reworder as a proposer: other wordings for each sentence that markers cannot mend."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tactful.english.patterns import ULTIMATUM
from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice
from tactful.models.judge import Judge, default_judge
from tactful.models.reworder import Reworder, default_reworder
from tactful.rewriting.aim import Aim
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need, needy_sentences
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.rewriting.stripping import by_rule
from tactful.rewriting.trust import trust_in
from tactful.rewriting.wordings import POINTLESS, Offer, pointlessness, sound_wordings
from tactful.services.chat import is_chat_spec
from tactful.text.sentences import Sentence

ENGINE = "reword"
# A third of this model's wordings change the meaning, so it offers only those that are far safer than the
# checks require. docs/research/rewording.md says how these were chosen.
_MOST_RISK = {"sting": 0.04, "hedge": 0.05, "padding": 0.05, "informal": 0.035, "stiff": 0.05, "error": 0.06}
_MOST_RISK_OF_A_DROP = {"spite": 0.18, "filler": 0.4}
_MOST_RISK_OF_A_LOST_REQUEST = 0.1
_LEAST_PROMISE, _LEAST_PROMISE_OF_A_CORRECTION = 0.4, 0.25  # A part of the errors mended is better than none.
_ENOUGH_PROMISE = 0.75  # The judge is slow, and a later wording is seldom better than such a one.
_DOUBTFUL_PROMISE = 0.55
_FINE_ABOVE, _SURELY_NEEDED = 0.68, 0.9
_DROP_REASONS = {"spite": "Drops a sentence that only hurts", "filler": "Drops a sentence that only pads"}
_COST_OF_RISK, _COST_OF_A_LETTER = 3.0, 0.0005
_COST_OF_AN_ALTERNATIVE = 10.0  # Asking for them must not change the rewrite itself.


class Trusted(NamedTuple):
    wording: str  # Empty if the sentence is dropped.
    cost: float
    promise: float


def rewords(engine: str) -> bool:
    """Whether an engine may change more than markers."""
    return engine == ENGINE or is_chat_spec(engine)


def proposer(engine: str, planner: MarkerPlanner) -> Proposer | None:
    """It also stands by for a chat model, whose wording may fail the checks."""
    return TrainedReworder(stands_by=engine != ENGINE) if rewords(engine) else None


@dataclass(frozen=True)
class TrainedReworder:
    stands_by: bool = False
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
            models = default_reworder(), default_judge()
            trusted = _judged(alone, source.keep, need, aim.varied, *models)
            if trusted and source.is_hostile(sentence) and not self.stands_by:
                yield from _doubt_about(min(trusted, key=attrgetter("cost")), sentence)
            for wording, cost, _ in trusted:
                if wording:
                    yield Proposal.rewording(source, sentence, wording, need.remedy(reading), cost, need)
                else:
                    yield Proposal.removal(
                        source, sentence, _DROP_REASONS[POINTLESS[need.trouble]], cost, need
                    )


def _doubt_about(best: Trusted, sentence: Sentence) -> Iterator[Notice]:
    """The encoder chose among the wordings, so it cannot be the one to say that none of the sting is left."""
    if best.wording and best.promise < _DOUBTFUL_PROMISE:
        message = f'"{best.wording}": Is milder, and may still sting. Read it before you send it.'
        yield Notice("reword", message, sentence.start, sentence.end)


def _rules_suffice(alone: Source, need: Need) -> bool:
    """Cutting a swear word or calming capitals is safer than any model, and spares loading one."""
    if need.trouble != "sting":
        return False
    stripped = by_rule(Candidate.of(alone), need.aim)
    return bool(stripped.edits) and not (need.is_left_in(stripped.current) or stripped.current.is_tense)


@lru_cache(maxsize=512)  # A second pass meets again every sentence that the first could not mend.
def _judged(
    text: str, keep: tuple[str, ...], need: Need, varied: bool, reworder: Reworder, judge: Judge
) -> list[Trusted]:
    """The likeliest wordings that can be trusted."""
    line = " ".join(text.split())
    alone = Source(Analysis.of(text), keep)
    is_doubtful = all(each.trait(need.trouble) < _SURELY_NEEDED for each in alone.analysis.encoding.sentences)
    if is_doubtful and judge.verdict(line, line, need.aim).send > _FINE_ABOVE:
        return []  # The encoder is small, and a second opinion keeps its false alarms from the model.
    found, surcharge = [], 0.0
    for offer in sound_wordings(alone, need, reworder):
        if (cost := _cost(offer, need)) is None:
            continue
        found.append(Trusted(offer.text, cost + surcharge, trust_in(offer).promise))
        # A sentence may turn out not to be droppable, as when it is the whole message.
        if offer.text and found[-1].promise > _ENOUGH_PROMISE:
            if not varied:
                break
            surcharge = _COST_OF_AN_ALTERNATIVE
    return found


def _cost(offer: Offer, need: Need) -> float | None:
    """None if it cannot be trusted."""
    risk, promise = trust_in(offer)
    if not offer.text:
        # The surer the encoder is that a sentence has no point, the less sure the judge need be.
        pointless = pointlessness(offer.proposal.before, need)
        most = min(2 * pointless, _MOST_RISK_OF_A_DROP[POINTLESS[need.trouble]])
        most = min(most, _MOST_RISK_OF_A_LOST_REQUEST) if _may_ask(offer.proposal.before) else most
        return 1 - pointless + _COST_OF_RISK * risk if risk <= most else None
    least = _LEAST_PROMISE_OF_A_CORRECTION if need.trouble == "error" else _LEAST_PROMISE
    # The judge is weakest on what will happen if the reader does not comply.
    has_ultimatum = need.trouble == "sting" and any(offer.proposal.before.view.matches(ULTIMATUM))
    if risk > _MOST_RISK[need.trouble] / (1 + has_ultimatum) or promise < least:
        return None
    letters = sum(edit.end - edit.start + len(edit.replacement) for edit in offer.proposal.edits)
    return 1 - promise + _COST_OF_RISK * risk + _COST_OF_A_LETTER * letters


def _may_ask(alone: Source) -> bool:
    return bool(find_requests(alone)) or " you could " in alone.view.text
