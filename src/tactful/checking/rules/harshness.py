"""`rude` and `blunt`: the sentences that would hurt under any style."""

from collections.abc import Iterator

from tactful.checking.rules import Breach, Speech, chance_of
from tactful.english.nouns import ADDRESSEE, WRITER
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.strategies.catalogue import catalogue
from tactful.strategies.markers import Finding

# How sure the encoder must be of a sting. Chosen on the development halves of benchmarks/check.py.
_SURE, _LIKELY, _POSSIBLE = 0.9, 0.5, 0.15
_SURELY_CURT = 0.88
_HARSH_WEIGHT = -0.3  # A mere "actually" is never the reason.
_MARGIN = 0.15  # A demand is a finding a little sooner.
_LONGEST_LABEL = 3  # Tokens.


def breaches(speech: Speech) -> Iterator[Breach]:
    for number, source in speech.english:
        marker = _marker(source)
        is_marked = marker is not None and catalogue()[marker.strategy].tone == "rude"
        if not is_marked and _is_label(source, speech):
            continue
        stings = [sting for sentence in source.analysis.stings for sting in sentence]
        is_rude = _is_rude(source, speech, is_marked, any(not sting.is_mild for sting in stings))
        if not (is_rude or _is_blunt(source, speech, marker)):
            continue
        rule, span = "rude" if is_rude else "blunt", None
        reason = catalogue()[marker.strategy].explanation if marker else f"Reads as {rule}."
        if is_rude and is_marked and marker:
            span = source.tokens[marker.first].start, source.tokens[marker.stop - 1].end
        elif is_rude and stings:
            reason, span = stings[0].reason, (stings[0].start, stings[-1].end)
        elif stings and not marker and stings[0].is_mild:
            reason = stings[0].reason
        yield Breach(rule, reason, number, span, marker.strategy if marker else None, remedy="politer")


def _is_rude(source: Source, speech: Speech, is_marked: bool, is_hostile: bool) -> bool:
    if "Swearing" in source.analysis.strategies:  # Even in praise, it is not for publishing.
        return True
    if is_hostile and (is_marked or chance_of("sting", source) > _SURE):
        return True
    return source.analysis.politeness < speech.settings.rude_below and _mentions(source, ADDRESSEE)


def _is_blunt(source: Source, speech: Speech, marker: Finding | None) -> bool:
    settings, sting = speech.settings, chance_of("sting", source)
    if settings.instructions and any(request.is_blunt for request in find_requests(source)):
        return True
    shortfall = settings.blunt_below - source.analysis.politeness
    if settings.style.curt or shortfall < -_MARGIN or any(map(source.is_boundary, source.message.sentences)):
        return False
    # An instruction is for the reader's own good. A demand is for the writer's.
    if _mentions(source, WRITER) and any(each.is_blunt and each.is_favour for each in find_requests(source)):
        return True
    if shortfall <= 0:
        return False
    if speech.voice == "manual":
        return sting > _LIKELY and _mentions(source, WRITER)
    if marker or _mentions(source, ADDRESSEE | WRITER):
        return sting > _POSSIBLE
    # A program's status, such as "Exiting.", is addressed to nobody.
    is_terse = speech.voice != "reply" and source.analysis.encoding.sentences[0].sting == "curtness"
    least = _SURELY_CURT if is_terse else _LIKELY
    return sting > least and (speech.voice == "reply" or sum(token.is_word for token in source.tokens) > 1)


def _is_label(source: Source, speech: Speech) -> bool:
    """ "Delete account" names a button, and in "Don't show me this again" it is the reader who speaks."""
    if speech.voice == "reply" or source.tokens[-1].is_terminal:
        return False
    is_readers = speech.voice == "template" and _mentions(source, WRITER) and not _mentions(source, ADDRESSEE)
    return is_readers or len(source.tokens) <= _LONGEST_LABEL


def _marker(source: Source) -> Finding | None:
    """The harshest strategy in the sentence."""
    harsh = (each for each in source.analysis.findings if catalogue()[each.strategy].weight < _HARSH_WEIGHT)
    return min(harsh, key=lambda each: catalogue()[each.strategy].weight, default=None)


def _mentions(source: Source, words: frozenset[str]) -> bool:
    return any(token.norm in words for token in source.tokens)
