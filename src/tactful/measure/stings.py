"""The words in a sentence that hurt, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tactful.models.encoder import Reading
from tactful.models.pieces import MEASURES, STINGS, TRAITS, TROUBLES
from tactful.text.tokens import Token

STINGS_ABOVE, DOUBTED_ABOVE = 0.5, 0.4
_MARKED_ABOVE = 0.4
_MOCKERY, _SURE_LOGIT = -0.8, 4.0
REASONS = {
    "blame": "Blames the reader instead of stating the problem.",
    "insult": "Insults a person.",
    "sarcasm": "Reads as sarcasm.",
    "condescension": "Talks down to the reader.",
    "passive-aggression": "Makes a dig without saying it outright.",
    "reproach": "Asks a question only to tell the reader off.",
    "harsh-verdict": "Passes a scathing judgement.",
    "swearing": "Swears.",
    "threat": "Threatens the reader.",
    "dismissal": "Brushes the reader off.",
    "curtness": "Reads as curt.",
    "impatience": "Reads as an impatient order.",
}
MILD = ("curtness", "impatience")


@dataclass(frozen=True, slots=True)
class Sting:
    start: int
    end: int
    kind: str
    reason: str

    @property
    def is_mild(self) -> bool:
        """Whether a courtesy may be all that it lacks. Around any other sting, one reads as mockery."""
        return self.kind in MILD


def stings_of(tokens: Sequence[Token], reading: Reading) -> tuple[Sting, ...]:
    if reading.trait("sting") <= STINGS_ABOVE:
        return ()
    spans = marked_spans(tokens, reading.trouble("sting"))
    return tuple(Sting(start, end, reading.sting, REASONS[reading.sting]) for start, end in spans)


def as_mockery(reading: Reading, tokens: range) -> Reading:
    """The reading of a sentence with a stock phrase of mock courtesy, which the encoder may take as meant."""
    scores, traits, stings, troubles = (
        each.copy() for each in (reading.scores, reading.traits, reading.stings, reading.troubles)
    )
    scores[MEASURES.index("politeness")] = min(scores[MEASURES.index("politeness")], _MOCKERY)
    traits[TRAITS.index("sting")] = 1.0
    stings[STINGS.index("sarcasm")] = stings.max() + 1
    troubles[tokens, TROUBLES.index("sting")] = _SURE_LOGIT
    return reading._replace(scores=scores, traits=traits, stings=stings, troubles=troubles)


def marked_spans(
    tokens: Sequence[Token], chances: Sequence[float], above: float = _MARKED_ABOVE
) -> Iterator[tuple[int, int]]:
    """The runs of words likely to be the trouble: always one at least. A comma alone does not part two."""
    words = [
        (token, chance) for token, chance in zip(tokens, chances, strict=True) if not token.is_punctuation
    ]
    words = words or list(zip(tokens, chances, strict=True))
    least = min(above, 0.8 * max(chance for _, chance in words))
    run: list[Token] = []
    for token, chance in words:
        if chance >= least:
            run.append(token)
        elif run:
            yield run[0].start, run[-1].end
            run = []
    if run:
        yield run[0].start, run[-1].end
