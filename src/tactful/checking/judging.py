"""Decides whether a sentence is rude or blunt, and how it could be put."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from tactful.bots.reply_options import build_reply_rewriter
from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.checking.markup import keeps_markup, sentence_spans
from tactful.checking.settings import Settings
from tactful.english.nouns import ADDRESSEE, WRITER
from tactful.measure.analysis import Analysis
from tactful.measure.notices import notices_about
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source, find_term
from tactful.rewriting.plugins import Plugins
from tactful.strategies.catalogue import catalogue, strategies_with
from tactful.strategies.markers import Finding
from tactful.text.edits import Edit

Level = Literal["rude", "blunt"]
_FAIR_COMMENT = -0.8
_MARGIN = 0.18  # A demand is a finding sooner than an instruction is, and a statement later.
_LONGEST_LABEL = 3


@dataclass(frozen=True)
class Verdict:
    """About one sentence. Offsets count from the start of the text that was judged."""

    level: Level
    reason: str
    strategy: str | None
    politeness: float
    start: int
    end: int
    edits: tuple[Edit, ...]


def judge(text: str, is_manual: bool, settings: Settings) -> Iterator[tuple[int, int, Verdict]]:
    """Each sentence that is a finding: where it starts and ends in the text, and what is wrong."""
    masked = _masked(text, settings.allow)
    for start, end in sentence_spans(masked, not is_manual):
        if verdict := _verdict(masked[start:end], is_manual, settings):
            yield start, end, verdict


def _masked(text: str, allowed: tuple[str, ...]) -> str:
    """An allowed phrase becomes code of the same length, which is neither scored nor edited."""
    characters, words = list(text), text.lower()
    for phrase in allowed:
        if phrase.strip() and phrase.split()[0].lower() in words:
            for match in find_term(phrase, text):
                size = len(match.group())
                characters[match.start() : match.end()] = f"`{'x' * (size - 2)}`" if size > 2 else "x" * size
    return "".join(characters)


@lru_cache(maxsize=4096)
def _verdict(sentence: str, is_manual: bool, settings: Settings) -> Verdict | None:
    source = Source(Analysis.of(sentence))
    analysis, words = source.analysis, [token.norm for token in source.tokens if token.is_word]
    is_marked = any(catalogue()[name].rude_below is not None for name in analysis.strategies)
    if (len(words) < 2 and not is_marked) or notices_about(analysis.message):
        return None
    addresses = not (ADDRESSEE | WRITER).isdisjoint(words) or "!!" in sentence
    if is_manual and not (is_marked or addresses or settings.instructions):
        return None  # This spares the encoder most of a manual.
    found = _rude(source, is_manual, settings) or _blunt(source, is_manual, settings)
    if found is None:
        return None
    level, marker = found
    start, end = 0, len(sentence)
    reason = "Reads as rude." if level == "rude" else "Reads as blunt."
    if marker is not None:
        reason = catalogue()[marker.strategy].explanation
        if level == "rude":
            start, end = source.tokens[marker.first].start, source.tokens[marker.stop - 1].end
    rewrite = _rewriter()(sentence)
    helps = rewrite.after > rewrite.before and not any(each.code == "reword" for each in rewrite.warnings)
    helps = helps and keeps_markup(sentence, rewrite.rewrite)
    name = marker.strategy if marker else None
    return Verdict(level, reason, name, rewrite.before, start, end, rewrite.edits if helps else ())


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


@cache
def _rewriter() -> ReplyRewriter:
    # As for a bot's reply: a sentence in a document takes no greeting and no thanks.
    return build_reply_rewriter("polite", {}, Plugins())
