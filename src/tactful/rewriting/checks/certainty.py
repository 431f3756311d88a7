"""A rewording leaves what was sure as sure, and what may have happened as only that."""

from itertools import pairwise

from tactful.english.meaning import DOUBTS
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    before, after = proposal.before, proposal.after
    if proposal.need is None or not after.tokens:
        return None
    if _doubts(after) and not _doubts(before) and not _asks(after):
        return "it puts in doubt what was sure"
    is_made_sure = (_guesses(before) and not _doubts(after)) or _speaks_for_others(before, after)
    return "it makes sure what was in doubt" if is_made_sure else None


def _speaks_for_others(before: Source, after: Source) -> bool:
    """A writer can be firm about what they will do, and not about what "the printer might"."""
    others = {
        before.tokens[n - 1].norm for n in _doubts(before) if n and before.tag(n - 1) in ("noun", "name")
    }
    return any(a.norm in others and b.norm == "will" for a, b in pairwise(after.tokens))


def _doubts(source: Source) -> list[int]:
    """The month of May has a capital."""
    return [n for n, token in enumerate(source.tokens) if token.norm in DOUBTS and not token.text.istitle()]


def _asks(source: Source) -> bool:
    return "?" in source.tokens[-1].text


def _guesses(source: Source) -> bool:
    """As in "I may well have misread it"."""
    return not _asks(source) and any(
        source.tokens[n + step].norm == "have" and source.tag(n + step + 1) in ("participle", "finite")
        for n in _doubts(source)
        for step in (1, 2)
        if n + step < len(source.tokens)
    )
