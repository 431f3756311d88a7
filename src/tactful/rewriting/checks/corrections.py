"""To mend someone's English is not to cut their words: dialect and colour are no errors."""

from difflib import get_close_matches

from tactful.models.encoder import default_encoder
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_CONTENT = ("noun", "name", "adjective", "adverb")
_LONG, _NEAR = 10, 0.65


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None or proposal.need.trouble != "error":
        return None
    if any(
        _is_swapped(token.norm, proposal.after) for token in proposal.before.tokens if token.norm.isalpha()
    ):
        return "a rare word was replaced"
    # A long sentence may lose one, as "the most best" does.
    allowed = len(proposal.before.tokens) >= _LONG
    return "a word was lost" if _content(proposal.before) - _content(proposal.after) > allowed else None


def _is_swapped(word: str, after: Source) -> bool:
    """A misspelling is near its correction, and "confocal" is not near "conference"."""
    words = [token.norm for token in after.tokens]
    return not (default_encoder().knows(word) or get_close_matches(word, words, cutoff=_NEAR))


def _content(source: Source) -> int:
    return sum(tag in _CONTENT for tag in source.analysis.encoding.tags)
