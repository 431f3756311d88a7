"""`rude` and `blunt`: the sentences that would hurt under any style."""

from collections.abc import Iterator
from typing import Literal

from tactful.checking.rules import Breach, Speech
from tactful.checking.settings import Settings
from tactful.english.nouns import ADDRESSEE, WRITER
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.strategies.catalogue import catalogue, strategies_with
from tactful.strategies.markers import Finding

Level = Literal["rude", "blunt"]
_FAIR_COMMENT = -0.8
_MARGIN = 0.18  # A demand is a finding sooner than an instruction is, and a statement later.
_LONGEST_LABEL = 3


def breaches(speech: Speech) -> Iterator[Breach]:
    settings, is_manual = speech.settings, speech.voice == "manual"
    for number, source in speech.english:
        words = [token.norm for token in source.tokens if token.is_word]
        is_marked = any(catalogue()[name].rude_below is not None for name in source.analysis.strategies)
        addresses = not (ADDRESSEE | WRITER).isdisjoint(words) or "!!" in source.message.text
        if not is_marked and (len(words) < 2 or (is_manual and not (addresses or settings.instructions))):
            continue
        found = _rude(source, is_manual, settings)
        if found := found or (None if settings.style.curt else _blunt(source, is_manual, settings)):
            level, marker = found
            reason = catalogue()[marker.strategy].explanation if marker else f"Reads as {level}."
            span = None
            if marker and level == "rude":
                span = source.tokens[marker.first].start, source.tokens[marker.stop - 1].end
            yield Breach(level, reason, number, span, marker.strategy if marker else None, remedy="politer")


def _rude(source: Source, is_manual: bool, settings: Settings) -> tuple[Level, Finding | None] | None:
    politeness = source.analysis.politeness
    # A manual may call a file format a mess, and hurt nobody.
    is_fair_comment = is_manual and politeness > _FAIR_COMMENT and not _is_personal(source)
    for finding in source.analysis.findings:
        if finding.strategy in strategies_with("insulting") and is_fair_comment:
            continue
        # Manuals say "simply" and "obviously" in good faith, so a marker counts only where the score agrees.
        limit = catalogue()[finding.strategy].rude_below
        if limit is not None and politeness < limit:
            return "rude", finding
    if politeness < settings.rude_below and _is_personal(source):
        return "rude", _blunt_marker(source)
    return None


def _blunt(source: Source, is_manual: bool, settings: Settings) -> tuple[Level, Finding | None] | None:
    orders = [request for request in find_requests(source) if request.is_blunt]
    marker, words = _blunt_marker(source), {token.norm for token in source.tokens}
    # "Delete account" is a button's label, and in "Don't show me this again" it is the reader who speaks.
    is_readers_own = not is_manual and not WRITER.isdisjoint(words) and not _is_personal(source)
    if (len(source.tokens) <= _LONGEST_LABEL or is_readers_own) and not source.tokens[-1].is_terminal:
        return None
    if orders and settings.instructions:
        return "blunt", marker
    limit = settings.blunt_below
    if any(order.is_favour for order in orders) and not WRITER.isdisjoint(words):
        limit += 0 if is_manual else _MARGIN
    elif orders:
        # A manual tells its reader what to do, and what not to.
        if is_manual and not any("!!" in word for word in words):
            return None
    elif is_manual or not marker:
        if not _is_personal(source):
            return None
        limit -= 2 * _MARGIN if is_manual else _MARGIN
    return ("blunt", marker) if source.analysis.politeness < limit else None


def _blunt_marker(source: Source) -> Finding | None:
    ranked = (finding for finding in source.analysis.findings if catalogue()[finding.strategy].blunt_rank)
    return min(ranked, key=lambda finding: catalogue()[finding.strategy].blunt_rank or 0, default=None)


def _is_personal(source: Source) -> bool:
    return any(token.norm in ADDRESSEE for token in source.tokens)
