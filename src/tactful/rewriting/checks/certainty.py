"""A rewording leaves what was sure as sure, and what may have happened as only that."""

from tactful.english.meaning import DOUBTS
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_OPINING = frozenset({"think", "believe", "suspect", "seems", "seem", "appears", "looks"})


def fault(proposal: Proposal) -> str | None:
    before, after = proposal.before, proposal.after
    if proposal.need is None or not after.tokens:
        return None
    if _doubts(after) and not _doubts(before) and not _asks(after):
        return "it puts in doubt what was sure"
    is_unsure = _doubts(after) or any(token.norm in _OPINING for token in after.tokens)
    is_made_sure = not is_unsure and (_guesses(before) or _foretells(before, after))
    return "it makes sure what was in doubt" if is_made_sure else None


def _foretells(before: Source, after: Source) -> bool:
    """ "There might be a charge" is not "there will be"."""
    said, says = (any(_is_will(token.norm) for token in side.tokens) for side in (before, after))
    return bool(_doubts(before)) and says and not said and not _asks(after)


def _is_will(word: str) -> bool:
    return word in ("will", "won't") or word.endswith("'ll")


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
