"""`formality` and `politeness`: the scores that a style allows."""

from collections.abc import Iterator

from tactful.checking.rules import Breach, Remedy, Speech
from tactful.measure.analysis import Analysis

_SHORTEST = 4  # Words. Fewer are a greeting or a label, whose scores say little.
_FAULTS: dict[tuple[str, bool], tuple[str, Remedy]] = {
    ("formality", False): ("Is too casual", "formal"),
    ("formality", True): ("Is too formal", "casual"),
    ("politeness", False): ("Is not polite enough", "politer"),
    ("politeness", True): ("Is over-polite", "plainer"),
}


def breaches(speech: Speech) -> Iterator[Breach]:
    style = speech.settings.style
    if not (style.formality or style.politeness):
        return
    if sum(token.is_word for _, source in speech.english for token in source.tokens) < _SHORTEST:
        return
    whole = speech.sentences[0].analysis if len(speech.sentences) == 1 else Analysis.of(speech.text)
    for measure, allowed in (("formality", style.formality), ("politeness", style.politeness)):
        score = round(whole.scores[measure], 2)
        if allowed and not allowed[0] <= score <= allowed[1]:
            is_high = score > allowed[1]
            fault, remedy = _FAULTS[measure, is_high]
            worst = (max if is_high else min)(speech.english, key=lambda s: s[1].analysis.scores[measure])
            reason = (
                f"{fault}: {measure} is {score:g}, and the style allows {allowed[0]:g} to {allowed[1]:g}."
            )
            yield Breach(measure, reason, worst[0], remedy=remedy)
