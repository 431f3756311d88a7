"""The shipped reworder as a proposer: other wordings for each sentence that markers cannot mend."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice
from tactful.models.judge import Judge, default_judge
from tactful.models.reworder import Reworder, default_reworder
from tactful.rewriting.aim import Aim
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.checks import fault_in, slow_checks
from tactful.rewriting.checks.meaning import doubt_about, verdict_on
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need, needy_sentences
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.rewriting.slots import Slotted
from tactful.rewriting.stripping import by_rule, quietened
from tactful.services.chat import is_chat_spec

ENGINE = "reword"
_MARKED_ABOVE = (0.5, 0.2)  # A narrow guess at the trouble, and a wide one.
_MOST_JUDGED, _MOST_OFFERED = 10, 4
# Nearly half of this model's wordings change the meaning, so it offers only those that the judge is far surer
# of than the checks require. docs/research/rewording.md says how these were chosen.
_MOST_DOUBT = {"polite": -3.0, "direct": -3.1, "firm": -3.2, "formal": -3.0, "casual": -2.8}
_LEAST_SEND, _MOST_BROKEN = 0.4, 0.25
_FINE_ABOVE, _POINTLESS_ABOVE = 0.85, 0.5
_POINTLESS = {"sting": "spite", "padding": "filler", "hedge": "filler"}
_DROP_REASONS = {"spite": "Drops a sentence that only hurts", "filler": "Drops a sentence that only pads"}
_COST_OF_SURPRISE, _COST_OF_A_LETTER = 0.04, 0.001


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
                        source, sentence, _DROP_REASONS[_POINTLESS[need.trouble]], cost, need
                    )


def wordings_of(alone: Source, need: Need, reworder: Reworder) -> dict[str, float]:
    """Unchecked wordings of a lone sentence, with the surprise of each. An empty one drops the sentence."""
    found = {by_rule(Candidate.of(alone), need.aim).text: 0.0}
    pointless = _POINTLESS.get(need.trouble)
    if pointless and min(r.trait(pointless) for r in alone.analysis.encoding.sentences) > _POINTLESS_ABOVE:
        found[""] = 0.0
    calm = quietened(Candidate.of(alone)).current
    slotted = Slotted.of(calm.message)
    guesses = [
        [
            (slotted.offsets[start], slotted.offsets[end])
            for sentence in calm.message.sentences
            for start, end in need.spans(calm, sentence, above)
        ]
        for above in _MARKED_ABOVE
    ]
    for wording in reworder.reword(slotted.text, need.aim, [*guesses, None]):
        if filled := slotted.filled(wording.text):
            found.setdefault(filled, wording.surprise)
    return {wording: surprise for wording, surprise in found.items() if wording != alone.message.text}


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
    """The likeliest wordings that the judge is sure of, each with its cost: mostly the judge's doubt."""
    line = " ".join(text.split())
    if judge.verdict(line, line, need.aim).send > _FINE_ABOVE:
        return []  # The encoder is small, and a second opinion keeps its false alarms from the model.
    alone = Source(Analysis.of(text), keep)
    whole = replace(alone.message.sentences[0], stop=len(alone.tokens), start=0, end=len(text))
    judged: list[tuple[str, float]] = []
    read = 0
    for wording, surprise in wordings_of(alone, need, reworder).items():
        proposal = Proposal.rewording(alone, whole, wording, "", 0.0, need)
        if not proposal.edits or (wording and fault_in(replace(proposal, waives=slow_checks()))):
            continue
        verdict, read = verdict_on(proposal), read + 1
        is_sound = verdict.send >= _LEAST_SEND and verdict.broken <= _MOST_BROKEN
        if not wording or (is_sound and doubt_about(proposal) <= _MOST_DOUBT[need.aim]):
            letters = sum(edit.end - edit.start + len(edit.replacement) for edit in proposal.edits)
            judged.append(
                (wording, 1 - verdict.send + _COST_OF_SURPRISE * surprise + _COST_OF_A_LETTER * letters)
            )
        if read == _MOST_JUDGED or len(judged) == _MOST_OFFERED:
            break
    return judged
