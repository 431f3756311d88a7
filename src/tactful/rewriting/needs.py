"""The gate: which sentences need more than markers for an aim. The rest never reach a model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tactful.measure.stings import REASONS, marked_spans
from tactful.models.encoder import Reading
from tactful.rewriting.aim import Aim
from tactful.rewriting.editing.source import Source
from tactful.text.sentences import Sentence

# How sure the encoder must be of each trouble, chosen on the held-out pairs. A doubtful case gets a second
# opinion from the judge, so less is asked than for marking a sting.
_NEEDED_ABOVE = {"sting": 0.4, "error": 0.4, "padding": 0.4, "hedge": 0.4, "informal": 0.3, "stiff": 0.3}
_BESIDE_A_STING_ABOVE = 0.2  # Who stings once is likelier to sting again.
_LEFT_ABOVE = {"sting": 0.4, "error": 0.6, "padding": 0.6, "hedge": 0.5, "informal": 0.6, "stiff": 0.6}
_SHORTEST = {"error": 4, "informal": 2, "stiff": 3}  # Words. Fewer are a greeting, a name or a label.
_TERSE, _TERSE_ERROR_ABOVE = 6, 0.5  # A terse order sounds a little like a learner's, however correct.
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
        is_in_a_quarrel = self.trouble == "sting" and source.stings
        least = _BESIDE_A_STING_ABOVE if is_in_a_quarrel else _NEEDED_ABOVE[self.trouble]
        return self._is_likelier(source, sentence, least)

    def is_left_in(self, source: Source) -> bool:
        """Whether a wording that was to mend this has not."""
        return any(self._is_likelier(source, s, _LEFT_ABOVE[self.trouble]) for s in source.message.sentences)

    def _is_likelier(self, source: Source, sentence: Sentence, least: float) -> bool:
        if self.trouble == "sting" and source.stings_in(sentence):
            return True
        # A doubt is no cause to touch a boundary, nor a sentence whose harsh word may be a kept term.
        if self.trouble == "sting" and (source.is_boundary(sentence) or source.kept & set(sentence.indices)):
            return False
        words = sum(source.tokens[index].is_word for index in sentence.indices)
        if self.trouble == "error" and words < _TERSE:
            least = max(least, _TERSE_ERROR_ABOVE)
        return (
            words >= _SHORTEST.get(self.trouble, 1)
            and source.reading_of(sentence).trait(self.trouble) > least
        )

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
        # A salutation or a closing is no sentence, and a model would make it one.
        if source.tokens[sentence.stop - 1].text == "," and not source.stings_in(sentence):
            continue
        if need := next((need for need in needs if need.is_in(source, sentence)), None):
            yield sentence, need
