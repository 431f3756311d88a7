"""Rudeness that edits cannot remove, because it is what the message says."""

from tactful.measure.notices import Notice
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.removal import removal_of
from tactful.rewriting.editing.source import Source
from tactful.strategies.catalogue import catalogue, strategies_with

_ABUSIVE = -1.15
_QUOTED_CHARACTERS = 80
_MOST_NOTICES = 20


def is_abusive(source: Source) -> bool:
    """Courtesy pasted on such a message would read as mockery."""
    found = {finding.strategy for finding in source.findings_outside_terms}
    return source.analysis.politeness < _ABUSIVE or not found.isdisjoint(strategies_with("abusive"))


def reword_notices(candidate: Candidate) -> list[Notice]:
    """Warnings that point, in the original, at the words that the writer must change."""
    source = candidate.original
    tokens, left = source.tokens, candidate.analysis.strategies
    notices = [
        _notice(source, tokens[finding.first].start, tokens[finding.stop - 1].end, called)
        for finding in source.findings_outside_terms
        if (called := catalogue()[finding.strategy].called)
        and finding.strategy in left
        and not (candidate.edits and removal_of(source, finding))
    ]
    if not notices and candidate.analysis.politeness < _ABUSIVE:
        rudest = min(
            source.message.sentences, key=lambda s: source.analysis.encoding.mean_scores(s.indices)[0]
        )
        return [_notice(source, rudest.start, rudest.end, "rude")]
    return notices[:_MOST_NOTICES]


def _notice(source: Source, start: int, end: int, what: str) -> Notice:
    quoted = " ".join(source.message.text[start:end][:_QUOTED_CHARACTERS].split())
    return Notice(
        "reword", f'"{quoted}" reads as {what}, and edits cannot soften it. Reword it yourself.', start, end
    )
