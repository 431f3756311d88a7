"""A rewording keeps every day and month that was named, and names no other."""

from tactful.english.times import CALENDAR, NEAR_DAYS
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None:
        return None
    before, after = _days(proposal.before), _days(proposal.after)
    # Shorthand such as "fri" or "tmrw" may be spelled out.
    is_changed = before - after or (after - before and proposal.need.trouble not in ("informal", "error"))
    return "a date changed" if is_changed else None


def _days(source: Source) -> set[str]:
    return {token.norm.removesuffix("'s") for token in source.tokens} & (CALENDAR | NEAR_DAYS)
