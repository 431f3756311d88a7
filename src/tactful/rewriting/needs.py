"""The gate: which sentences need more than markers for an aim. The rest never reach a model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tactful.measure.stings import REASONS, marked_spans
from tactful.models.encoder import Reading
from tactful.rewriting.aim import Aim
from tactful.rewriting.editing.source import Source
from tactful.text.sentences import Sentence

# How sure the encoder must be of each trouble but a sting. Chosen on the development messages.
_NEEDED_ABOVE = {"error": 0.7, "padding": 0.5, "hedge": 0.5, "informal": 0.5, "stiff": 0.5}
_SHORTEST = {"error": 4, "informal": 2, "stiff": 3}  # Words. Fewer are a greeting, a name or a label.
_FAULTS = {
    "error": "Seems to have an error of grammar or spelling.",
    "padding": "Is padded or hedged.",
    "hedge": "Is too hedged to be firm.",
    "informal": "Is too informal.",
    "stiff": "Is stiff.",
}
_REMEDIES = {
    "error": "Mends the English",
    "padding": "Says it without the padding",
    "hedge": "Says it without the hedging",
    "informal": "Puts it formally",
    "stiff": "Puts it in plain words",
}


@dataclass(frozen=True)
class Need:
    trouble: str  # One of the encoder's TROUBLES.
    aim: str  # One of the reworder's AIMS.
    barred: frozenset[str] = frozenset()  # Strategies that the mending may not bring in.

    def is_in(self, source: Source, sentence: Sentence) -> bool:
        if self.trouble == "sting":
            return bool(source.stings_in(sentence))
        words = sum(source.tokens[index].is_word for index in sentence.indices)
        is_sure = source.reading_of(sentence).trait(self.trouble) > _NEEDED_ABOVE[self.trouble]
        return is_sure and words >= _SHORTEST.get(self.trouble, 1)

    def spans(self, source: Source, sentence: Sentence, above: float = 0.4) -> list[tuple[int, int]]:
        chances = source.reading_of(sentence).trouble(self.trouble)
        return list(marked_spans(source.tokens[sentence.first : sentence.stop], chances, above))

    def fault(self, reading: Reading) -> str:
        return REASONS[reading.sting] if self.trouble == "sting" else _FAULTS[self.trouble]

    def remedy(self, reading: Reading) -> str:
        if self.trouble == "sting":
            return f"Says it without the {reading.sting.replace('harsh-verdict', 'harsh verdict')}"
        return _REMEDIES[self.trouble]


def needs_of(aim: Aim) -> list[Need]:
    """What the aim leaves no room for, the gravest first."""
    needs = []
    if aim.level == "firm":
        needs += [Need("sting", "polite"), Need("hedge", "firm")]
    elif aim.level == "direct":
        needs.append(Need("padding", "direct"))
    elif aim.wants_courtesy:
        needs.append(Need("sting", "polite"))
    if aim.formality == "formal":
        needs += [Need("informal", "formal"), Need("error", "formal")]
    elif aim.formality == "casual":
        needs.append(Need("stiff", "casual"))
    elif aim.wants_courtesy:
        needs.append(Need("error", "polite"))
    return [replace(need, barred=aim.barred) for need in needs]


def needy_sentences(source: Source, aim: Aim) -> Iterator[tuple[Sentence, Need]]:
    """Each sentence with its gravest need. The next pass sees to any other."""
    needs = needs_of(aim)
    for sentence in source.message.sentences if needs else ():
        if need := next((need for need in needs if need.is_in(source, sentence)), None):
            yield sentence, need
