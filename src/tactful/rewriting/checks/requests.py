"""What the writer says of themselves, or asks about, does not become an order to the reader."""

import re

from tactful.english.nouns import ADDRESSEE, WRITER
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.proposal import Proposal

_ENQUIRY = re.compile(
    r" (?:why (?:didn't you|did you (?:not|never))|did it|curious (?:as to )?whether|happen(?:ed)? to"
    r"|(?:did|have) you(?: \w+){0,3} (?:get|have|had) a (?:moment|chance|minute)) "
)


def fault(proposal: Proposal) -> str | None:
    before, after = proposal.before, proposal.after
    if proposal.need is None or not after.tokens or find_requests(before):
        return None
    if _ENQUIRY.search(before.view.text) and find_requests(after):
        return "it makes a request of a question"
    words = {token.norm.partition("'")[0] for token in before.tokens}
    # "I'd rather not call" and "Sorry to chase" are no "Please don't call" and "Please don't chase".
    speaks_of_self = not words.isdisjoint(WRITER) or "Apology" in before.analysis.strategies
    is_about_writer = speaks_of_self and words.isdisjoint(ADDRESSEE) and "?" not in before.tokens[-1].text
    is_forbidding = any(request.negated for request in find_requests(after))
    is_ordering = (
        find_requests(after) and proposal.need.trouble in ("hedge", "padding") and not words & {"if"}
    )
    return (
        "it makes a request that was not there"
        if is_about_writer and (is_forbidding or is_ordering)
        else None
    )
