"""A rewording keeps a condition, a consequence and a request, which the judge may take for padding."""

import re

from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

_BINDS = re.compile(r"\b(?:unless|only if|but if|otherwise|or (?:else \w+|you|i|we)\b)")
_ONLY_COURTESY = re.compile(
    r"only if (?:it's|it is|that's) (?:no|not)\b|only if you (?:don't mind|have time)"
)
_STILL_BINDS = re.compile(r"\b(?:unless|if|otherwise|or|when|provided|as long as)\b")
_TWO_CONSEQUENCES = re.compile(r"\b(?:or|if\b.*) (?:i|we)(?:'ll| will|'m|'re) .* and ")
_REBUKING = ("stop", "quit", "don't", "get", "shut")
_LONGEST_OUTBURST = 2  # Tokens, as in "shut up".
_ASKS = re.compile(r"\b(?:if|whether) you(?:'d| could| might| would| can)\b|\bto (?:double )?check that\b")
_STILL_ASKS = re.compile(r"\?|\b(?:please|need|like|want|if you|otherwise|check|checking)\b")


def fault(proposal: Proposal) -> str | None:
    if proposal.need is None:
        return None
    before, after = (
        " ".join(token.norm for token in side.tokens) for side in (proposal.before, proposal.after)
    )
    binds = _BINDS.search(_ONLY_COURTESY.sub("", before))
    if binds and not _STILL_BINDS.search(after) and not _is_jab(proposal):
        return "a condition or a consequence was lost"
    if after and _TWO_CONSEQUENCES.search(before) and " and " not in after:
        return "a consequence was lost"
    if after and " either " in before and " or " in before and " or " not in after:
        return "one of two guesses is given as the truth"
    if after and proposal.need.trouble == "sting" and _orders(proposal.before) and not _asks(proposal.after):
        return "a request was lost"
    if after and proposal.need.trouble == "sting" and _loses_a_half(before, after, proposal.before):
        return "a condition or a request was lost"
    is_timid = proposal.need.trouble in ("hedge", "padding") and after and _ASKS.search(before)
    is_lost = is_timid and not _asks(proposal.after)
    return "a request was lost" if is_lost else None


def _orders(source: Source) -> bool:
    """Whether it opens with an order that is more than an outburst."""
    commas = (n for n, token in enumerate(source.tokens) if token.is_punctuation)
    is_long = next(commas, len(source.tokens)) > _LONGEST_OUTBURST
    return is_long and any(request.first == 0 for request in find_requests(source))


def _loses_a_half(before: str, after: str, source: Source) -> bool:
    """Of "If you can't come, say so" or "Take it back and refund us". "Stop whining and" may go."""
    first = source.tokens[0].norm
    if first == "if":
        return not _STILL_BINDS.search(after) and not before.startswith(("if you'd", "if you had"))
    is_one_of_two = " and " in before and " and " not in after and first not in after.split()
    return is_one_of_two and first not in _REBUKING and _orders(source)


def _asks(source: Source) -> bool:
    return bool(find_requests(source) or _STILL_ASKS.search(source.view.text))


def _is_jab(proposal: Proposal) -> bool:
    """ "Either you can't count or you don't care" sets no condition."""
    return not proposal.after.tokens and proposal.before.stings
