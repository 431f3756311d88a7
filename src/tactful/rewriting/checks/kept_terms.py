"""A term that the user asked to keep keeps its spelling."""

from collections import Counter

from tactful.rewriting.editing.source import find_term
from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    before, after = proposal.before.message.text, proposal.after.message.text
    is_changed = any(_uses(term, before) - _uses(term, after) for term in proposal.source.keep)
    return "a kept term changed" if is_changed else None


def _uses(term: str, text: str) -> Counter[str]:
    return Counter(match.group() for match in find_term(term, text))
