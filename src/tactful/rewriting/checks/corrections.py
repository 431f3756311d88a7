"""To mend someone's English is not to cut their words: dialect and colour are no errors."""

from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_CONTENT = ("noun", "name", "adjective", "adverb")


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None or proposal.need.trouble != "error":
        return None
    return "a word was lost" if _content(proposal.after) < _content(proposal.before) else None


def _content(source: Source) -> int:
    return sum(tag in _CONTENT for tag in source.analysis.encoding.tags)
