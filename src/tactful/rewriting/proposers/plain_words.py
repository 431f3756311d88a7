"""The reworder as a proposer for translation: a sentence with an idiom, said in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tactful.english.words import FUNCTION_WORDS, PLEASES
from tactful.models.judge import default_judge
from tactful.models.reworder import default_reworder
from tactful.rewriting.aim import Aim
from tactful.rewriting.checks import fault_in, slow_checks
from tactful.rewriting.checks.meaning import verdict_on
from tactful.rewriting.circumstance import RoundTrip
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.rewriting.proposers.reworder import rewords
from tactful.rewriting.slots import Slotted
from tactful.text.sentences import Sentence

_AIM, _REASON = "plain", "Says it in plain words, for translation"
_SHORTEST = 3  # Words. Fewer are a greeting, a name or a label.
_MOST_JUDGED = 6
_IDIOM_ABOVE = 0.5
_LEAST_SEND, _MOST_CHANGED = 0.7, 0.05
_MOST_CHANGED_ON_RETURN = 0.5


def proposer(engine: str, planner: MarkerPlanner) -> Proposer | None:
    return PlainWords() if rewords(engine) else None


@dataclass(frozen=True)
class PlainWords:
    stage: Stage = "translation"
    is_cheap: bool = True

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal]:
        need = Need("informal", _AIM, aim.circumstance.avoid | aim.manner.unfit)
        proposals = [
            proposal
            for sentence in source.message.sentences
            if _is_idiomatic(source, sentence)
            for proposal in _sound_wordings(source, sentence, need)
        ]
        round_trip = aim.circumstance.round_trip
        yield from surviving(proposals, round_trip) if round_trip and proposals else proposals


def _line(text: str) -> str:
    return " ".join(text.split())


def _is_idiomatic(source: Source, sentence: Sentence) -> bool:
    """The encoder knows no idioms, so the judge is asked whether the sentence is plain as it stands."""
    is_short = sum(source.tokens[index].is_word for index in sentence.indices) < _SHORTEST
    is_salutation = source.tokens[sentence.stop - 1].text == ","
    if is_short or is_salutation or source.stings_in(sentence) or source.is_boundary(sentence):
        return False
    line = _line(source.message.text[sentence.start : sentence.end])
    return default_judge().verdict(line, line, _AIM).short > _IDIOM_ABOVE


def _sound_wordings(source: Source, sentence: Sentence, need: Need) -> Iterator[Proposal]:
    slotted = Slotted.of(source.alone(sentence).message)
    for wording in default_reworder().reword(slotted.text, _AIM, [None])[:_MOST_JUDGED]:
        if text := slotted.filled(wording.text):
            proposal = Proposal.rewording(source, sentence, text, _REASON, 0.0, need)
            if _swaps_a_word(proposal) and not fault_in(replace(proposal, waives=slow_checks())):
                verdict = verdict_on(proposal)
                if verdict.send >= _LEAST_SEND and verdict.changed <= _MOST_CHANGED:
                    yield replace(proposal, cost=1 - verdict.send)


def _swaps_a_word(proposal: Proposal) -> bool:
    """The judge likes an added "please", or a small word gone, though the idiom is still there."""
    before, after = (
        {token.norm for token in side.tokens if token.is_word and "'" not in token.norm}
        - FUNCTION_WORDS
        - PLEASES
        for side in (proposal.before, proposal.after)
    )
    return bool(before - after and after - before)


def surviving(proposals: Sequence[Proposal], round_trip: RoundTrip) -> Iterator[Proposal]:
    """Those whose round trip still says what the sentence did, the surest as the cheapest.

    An idiom may come back word for word and still be nonsense abroad, so its own trip is no yardstick.
    """
    returned = round_trip([proposal.after.message.text for proposal in proposals])
    for proposal, text in zip(proposals, returned, strict=True):
        changed = default_judge().verdict(_line(proposal.before.message.text), _line(text), _AIM).changed
        if changed <= _MOST_CHANGED_ON_RETURN:
            yield replace(proposal, cost=proposal.cost + changed)
