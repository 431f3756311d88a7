"""A rewording does not guess who did a thing: "the requested file" may not be "the file I asked for"."""

from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_PEOPLE = ("i", "we", "you")


def fault(proposal: Proposal) -> str | None:
    before, after = proposal.before, proposal.after
    if proposal.need is None or not after.tokens:
        return None
    is_guessed = _leaves_the_doer_out(before) and _doers_named(after) > _doers_named(before)
    return "it guesses who did something" if is_guessed else None


def _leaves_the_doer_out(source: Source) -> bool:
    return any(
        source.tokens[n - 1].norm == "the"
        and source.tokens[n].norm.endswith("ed")
        and source.tag(n + 1) == "noun"
        for n in range(1, len(source.tokens) - 1)
    )


def _doers_named(source: Source) -> int:
    return sum(
        source.tag(n - 1) == "noun" and source.tokens[n].norm in _PEOPLE for n in range(1, len(source.tokens))
    )
