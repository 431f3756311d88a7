"""`formality` and `politeness`: the scores that a style allows."""

from collections.abc import Iterator

from tactful.checking.rules import Breach, Remedy, Speech, chance_of
from tactful.checking.style import Range
from tactful.measure.analysis import Analysis
from tactful.rewriting.editing.source import Source

_SHORTEST = 4  # Words. Fewer are a greeting or a label, whose scores say little.
_SURE, _LEEWAY = 0.9, 0.3
_FAULTS: dict[tuple[str, bool], tuple[str, Remedy]] = {
    ("formality", False): ("Is too casual", "formal"),
    ("formality", True): ("Is too formal", "casual"),
    ("politeness", False): ("Is not polite enough", "politer"),
    ("politeness", True): ("Is over-polite", "plainer"),
}


def breaches(speech: Speech) -> Iterator[Breach]:
    style = speech.settings.style
    if not (style.formality or style.politeness) or sum(_words(s) for _, s in speech.english) < _SHORTEST:
        return
    whole = speech.sentences[0].analysis if len(speech.sentences) == 1 else Analysis.of(speech.text)
    if style.formality:
        yield from list(_lapses(speech, style.formality)) or _of_whole(
            speech, whole, "formality", style.formality
        )
    if style.politeness:
        yield from _of_whole(speech, whole, "politeness", style.politeness)


def _of_whole(speech: Speech, whole: Analysis, measure: str, allowed: Range) -> Iterator[Breach]:
    """It is told of the sentence that goes furthest."""
    score = round(whole.scores[measure], 2)
    if not allowed[0] <= score <= allowed[1]:
        furthest = max if score > allowed[1] else min
        number, _ = furthest(speech.english, key=lambda each: each[1].analysis.scores[measure])
        yield _breach(measure, score, allowed, number)


def _lapses(speech: Speech, allowed: Range) -> Iterator[Breach]:
    """Plain sentences around it do not excuse one of slang or of legalese."""
    for number, source in speech.english:
        score = round(source.analysis.scores["formality"], 2)
        is_slang = score < allowed[0] - _LEEWAY and chance_of("informal", source) > _SURE
        is_stiff = score > allowed[1] + _LEEWAY and chance_of("stiff", source) > _SURE
        if _words(source) >= _SHORTEST and (is_slang or is_stiff):
            yield _breach("formality", score, allowed, number)


def _breach(measure: str, score: float, allowed: Range, number: int) -> Breach:
    fault, remedy = _FAULTS[measure, score > allowed[1]]
    reason = f"{fault}: {measure} is {score:g}, and the style allows {allowed[0]:g} to {allowed[1]:g}."
    return Breach(measure, reason, number, remedy=remedy)


def _words(source: Source) -> int:
    return sum(token.is_word for token in source.tokens)
