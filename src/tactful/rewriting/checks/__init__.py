"""What every candidate must pass, whichever engine wrote it."""

import re
from collections import Counter
from itertools import pairwise

from tactful.english.words import PLEASES, is_negation
from tactful.measure.analysis import Analysis
from tactful.rewriting.editing.source import Source, find_term
from tactful.strategies.catalogue import catalogue

# Two from one of these sets are too many for a sentence.
_CLASHING = (
    ("Filler", "By.The.Way", "Apology", "Conj.Start", "Regret", "Affirmation"),
    ("Greeting", "By.The.Way", "Filler", "Conj.Start"),
)
_ONCE = ("Greeting", "Gratitude")
# "No rush" and "I don't suppose" deny nothing, so their negations may come and go with them.
_IDIOMATIC = ("Deference", "Indirect", "Reassurance", "Sarcasm", "Condescension", "Tag.Question")


def fault_in(source: Source, candidate: Analysis, as_paper: bool = False) -> str | None:
    """What is wrong with the candidate, or None. The paper's system may stack markers and add swearing."""
    original = source.analysis
    before, after = original.message, candidate.message
    if _protected(original) != _protected(candidate):
        return "protected text changed"
    if _numbers(original) != _numbers(candidate):
        return "a number changed"
    if any(_uses(term, before.text) - _uses(term, after.text) for term in source.keep):
        return "a kept term changed"
    if before.tokens and not any(token.kind != "punctuation" for token in after.tokens):
        return "nothing is left"
    if _names(source) - {token.norm for token in after.tokens}:
        return "a name was lost"
    (fewest, most), (new_fewest, new_most) = _negations(original), _negations(candidate)
    if new_most < fewest or new_fewest > most:
        return "a negation changed"
    if not as_paper and _doubles(candidate) - _doubles(original):
        return "a marker is doubled"
    added = candidate.strategies - original.strategies
    if not as_paper and any(catalogue()[name].tone == "rude" for name in added):
        return "rudeness was added"
    return None


def _protected(analysis: Analysis) -> list[str]:
    message = analysis.message
    return [message.text[span.start : span.end] for span in message.protected]


def _numbers(analysis: Analysis) -> list[str]:
    return [token.text for token in analysis.message.tokens if token.kind == "number"]


def _uses(term: str, text: str) -> Counter[str]:
    return Counter(match.group() for match in find_term(term, text))


def _names(source: Source) -> set[str]:
    marked = {index for finding in source.analysis.findings if finding.removal for index in finding.indices}
    starts = {sentence.first for sentence in source.message.sentences}
    return {
        token.norm
        for index, token in enumerate(source.tokens)
        if token.text.istitle() and index not in marked and index not in starts and source.is_name(index)
    }


def _negations(analysis: Analysis) -> tuple[int, int]:
    """How many negations the text has, without and with the idiomatic ones."""
    idiomatic = {
        n for finding in analysis.findings if finding.strategy in _IDIOMATIC for n in finding.indices
    }
    found = [n for n, token in enumerate(analysis.message.tokens) if is_negation(token.norm)]
    return len(set(found) - idiomatic), len(found)


def _doubles(analysis: Analysis) -> Counter[str]:
    message = analysis.message
    doubles = Counter(
        a.norm for a, b in pairwise(message.tokens) if a.norm == b.norm and a.kind in ("word", "punctuation")
    )
    markers = Counter(finding.strategy for finding in analysis.findings)
    doubles.update({name: markers[name] - 1 for name in _ONCE if markers[name] > 1})
    # Behind another opener, a "so" or an "OK" no longer starts its sentence, and the detector misses it.
    doubles["stacked openers"] = len(
        re.findall(r"\b(?:sorry|but|hmm|way|hi|hello),? (?:so\b|ok,)", message.text, re.I)
    )
    for clashing in _CLASHING:
        found = Counter(message.sentence_of(f.first) for f in analysis.findings if f.strategy in clashing)
        doubles["stacked openers"] += sum(count > 1 for count in found.values())
    for sentence in message.sentences:
        if sum(message.tokens[n].norm in PLEASES for n in sentence.indices) > 1:
            doubles["two pleases"] += 1
    return doubles
