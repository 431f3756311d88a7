"""No word, greeting, thanks or opener comes twice where it came once."""

import re
from collections import Counter
from itertools import pairwise

from tactful.english.patterns import STACKED_OPENERS
from tactful.english.words import PLEASES
from tactful.measure.analysis import Analysis
from tactful.rewriting.proposal import Proposal
from tactful.strategies.catalogue import strategies_with


def fault(proposal: Proposal) -> str | None:
    return (
        "a marker is doubled"
        if _doubles(proposal.after.analysis) - _doubles(proposal.before.analysis)
        else None
    )


def _doubles(analysis: Analysis) -> Counter[str]:
    message = analysis.message
    doubles = Counter(
        a.norm for a, b in pairwise(message.tokens) if a.norm == b.norm and a.kind in ("word", "punctuation")
    )
    markers = Counter(finding.strategy for finding in analysis.findings)
    doubles.update({name: markers[name] - 1 for name in strategies_with("once") if markers[name] > 1})
    # Behind another opener, a "so" or an "OK" no longer starts its sentence, and the detector misses it.
    doubles["stacked openers"] = len(re.findall(STACKED_OPENERS, message.text, re.I))
    for clashing in (strategies_with("lead-in"), strategies_with("opener")):
        found = Counter(message.sentence_of(f.first) for f in analysis.findings if f.strategy in clashing)
        doubles["stacked openers"] += sum(count > 1 for count in found.values())
    for sentence in message.sentences:
        if sum(message.tokens[n].norm in PLEASES for n in sentence.indices) > 1:
            doubles["two pleases"] += 1
    return doubles
