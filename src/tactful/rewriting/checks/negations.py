"""What was denied stays denied, and nothing else is."""

from tactful.english.words import is_negation
from tactful.measure.analysis import Analysis
from tactful.rewriting.proposal import Proposal
from tactful.strategies.catalogue import strategies_with


def fault(proposal: Proposal) -> str | None:
    if proposal.need:
        # "Refund denied" may become "We can't offer a refund". Counting cannot tell, so the judge does.
        return None
    fewest, most = _negations(proposal.before.analysis)
    new_fewest, new_most = _negations(proposal.after.analysis)
    return "a negation changed" if new_most < fewest or new_fewest > most else None


def _negations(analysis: Analysis) -> tuple[int, int]:
    """How many negations the text has, without and with the idiomatic ones."""
    idiomatic = {
        n
        for finding in analysis.findings
        if finding.strategy in strategies_with("denies-nothing")
        for n in finding.indices
    }
    found = [n for n, token in enumerate(analysis.message.tokens) if is_negation(token.norm)]
    return len(set(found) - idiomatic), len(found)
