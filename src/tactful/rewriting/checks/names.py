"""No name is lost, and a rewording makes up none."""

from tactful.english.times import CALENDAR
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    before, after = proposal.before, proposal.after
    # A shortened name, such as "fri", may be spelled out.
    spelt_out = {word[:size] for word in _words(after) & CALENDAR for size in (3, 4, 5)}
    if _names(before) - _words(after) - spelt_out and (after.tokens or proposal.need is None):
        return "a name was lost"
    new = _names(after) - _words(before) if proposal.need else set()
    is_made_up = any(name[:3] not in {word[:3] for word in _words(before)} for name in new)
    return "a name was made up" if is_made_up else None


def _words(source: Source) -> set[str]:
    return {token.norm.removesuffix("'s") for token in source.tokens}


def _names(source: Source) -> set[str]:
    marked = {index for finding in source.analysis.findings if finding.removal for index in finding.indices}
    starts = {sentence.first for sentence in source.message.sentences}
    return {
        token.norm.removesuffix("'s")
        for index, token in enumerate(source.tokens)
        if token.text.istitle() and index not in marked and index not in starts and source.is_name(index)
    }
