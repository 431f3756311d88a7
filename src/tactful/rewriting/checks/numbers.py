"""Numbers stay as they are, in their order, and none is new."""

import re

from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_SHORTHAND = re.compile(r"2(?:day|nite|night|moro|morrow|mrw)")
_HALVES_OF_A_DAY = {"a.m.": "am", "p.m.": "pm"}


def fault(proposal: Proposal) -> str | None:
    return "a number changed" if _numbers(proposal.before) != _numbers(proposal.after) else None


def _numbers(source: Source) -> list[str]:
    """ "7 p.m." is "7pm", and "2day" is no number."""
    following = [token.norm for token in source.tokens[1:]]
    return [
        token.text + _HALVES_OF_A_DAY.get(after, "")
        for token, after in zip(source.tokens, [*following, ""], strict=False)
        if token.kind == "number" and not _SHORTHAND.fullmatch(token.norm)
    ]
