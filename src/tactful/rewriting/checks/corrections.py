"""To mend someone's English is not to cut their words: dialect and colour are no errors."""

from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_CONTENT = ("noun", "name", "adjective", "adverb")
_LONG = 10


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None or proposal.need.trouble != "error":
        return None
    # A long sentence may lose one, as "the most best" does.
    allowed = len(proposal.before.tokens) >= _LONG
    return "a word was lost" if _content(proposal.before) - _content(proposal.after) > allowed else None


def _content(source: Source) -> int:
    return sum(tag in _CONTENT for tag in source.analysis.encoding.tags)
