"""Everything that one pass over a message tells."""

import math
from bisect import bisect_left
from dataclasses import dataclass

from tactful._lazy import lazy
from tactful.measure.stings import Sting, as_mockery, stings_of
from tactful.models.encoder import Encoding, default_encoder
from tactful.models.pieces import MEASURES
from tactful.strategies.catalogue import strategies_with
from tactful.strategies.detector import detect
from tactful.strategies.markers import Finding
from tactful.text.message import Message

# What a rewrite takes a message with no words of its own to score.
_BLANK = {"politeness": 0.0, "formality": 0.0, "rubric_politeness": 3.0}


@dataclass(frozen=True)
class Analysis:
    """Each part is worked out when it is first asked for, so word rules alone never load the encoder."""

    message: Message

    @classmethod
    def of(cls, text: str) -> "Analysis":
        return cls(Message.parse(text))

    @lazy
    def findings(self) -> list[Finding]:
        return detect(self.message)

    @lazy
    def strategies(self) -> frozenset[str]:
        return frozenset(finding.strategy for finding in self.findings)

    @lazy
    def encoding(self) -> Encoding:
        encoding = default_encoder().encode(self.message)
        readings = list(encoding.sentences)
        for finding in (each for each in self.findings if each.strategy in strategies_with("mocking")):
            sentence = self.message.sentence_of(finding.first)
            number = bisect_left(self.message.sentences, sentence.first, key=lambda each: each.first)
            own = range(finding.first - sentence.first, min(finding.stop, sentence.stop) - sentence.first)
            readings[number] = as_mockery(readings[number], own)
        return Encoding(encoding.tokens, tuple(readings))

    @lazy
    def scores(self) -> dict[str, float]:
        if not self.message.tokens:
            return {measure: _BLANK.get(measure, 1.0) for measure in MEASURES}
        return dict(zip(MEASURES, map(_within_scale, MEASURES, self.encoding.scores), strict=True))

    @property
    def politeness(self) -> float:
        return self.scores["politeness"]

    def sentence_scores(self, measure: str) -> list[float]:
        column = MEASURES.index(measure)
        return [_within_scale(measure, float(reading.scores[column])) for reading in self.encoding.sentences]

    @lazy
    def stings(self) -> list[tuple[Sting, ...]]:
        """For each sentence."""
        tokens, pairs = self.message.tokens, zip(self.message.sentences, self.encoding.sentences, strict=True)
        return [stings_of(tokens[sentence.first : sentence.stop], reading) for sentence, reading in pairs]


def _within_scale(measure: str, value: float) -> float:
    if measure in ("politeness", "formality"):
        return min(3.0, max(-3.0, value))
    # A soft limit keeps the order of messages near the ends of the rubric's scale.
    return 1 + (_softplus(8 * (value - 1)) - _softplus(8 * (value - 5))) / 8


def _softplus(value: float) -> float:
    return max(value, 0.0) + math.log1p(math.exp(-abs(value)))
