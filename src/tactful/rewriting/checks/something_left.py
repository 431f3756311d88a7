"""A sentence may be dropped, but never the whole message."""

from tactful.english.mail import CLOSING
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.strategies.catalogue import strategies_with


def fault(proposal: Proposal) -> str | None:
    if proposal.sentence is not None and len(proposal.source.message.sentences) > 1:
        return None
    before, after = proposal.before, proposal.after
    is_empty = all(token.kind == "punctuation" for token in after.tokens)
    is_hollow = proposal.kind == "removal" and not _says_something(after)
    return "nothing is left" if before.tokens and (is_empty or is_hollow) else None


def _says_something(source: Source) -> bool:
    """Whether it is more than a greeting, a closing and a name."""
    text, formulas = source.message.text, strategies_with("formula")
    marked = {
        n for finding in source.analysis.findings if finding.strategy in formulas for n in finding.indices
    }
    return any(
        source.tokens[n].kind != "punctuation" and n not in marked and not source.is_name(n)
        for sentence in source.message.sentences
        if not CLOSING.match(text[sentence.start : sentence.end])
        for n in sentence.indices
    )
