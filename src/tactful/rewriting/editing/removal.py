"""Takes markers out, where the sentence stands without them."""

from collections.abc import Callable, Container
from dataclasses import replace

from tactful.english import words
from tactful.english.clauses import BEFORE_AN_ASIDE, SEPARATORS
from tactful.english.courtesies import ADDRESSES, AFTER_A_GREETING
from tactful.english.words import AND_BUT
from tactful.rewriting.editing.quietening import quietened
from tactful.rewriting.editing.source import Change, Source
from tactful.strategies.catalogue import catalogue, strategies_with
from tactful.strategies.markers import Finding
from tactful.text.sentences import Sentence

_SHORT_REST = 4


def removals(
    source: Source, strategies: Container[str], where: Callable[[Finding], bool] = lambda _: True
) -> list[Change]:
    """Changes that remove every removable marker of these strategies, but never the whole message."""
    changes = [
        change
        for finding in source.analysis.findings
        if finding.strategy in strategies and where(finding)
        for change in removal_of(source, finding)
    ]
    cut = {index for change in changes if not change.text for index in range(change.first, change.stop)}
    left = (token for index, token in enumerate(source.tokens) if index not in cut)
    if any(
        token.kind not in ("punctuation", "emoji", "mention") and token.norm not in words.OPENERS
        for token in left
    ):
        return changes
    return [change for change in changes if change.text]


def removal_of(source: Source, finding: Finding) -> list[Change]:
    if finding.strategy == "Shouting":
        return [change for change in quietened(source, finding) if source.allows(change)]
    sentence = source.sentence_of(finding.first)
    reason = f"Removes {catalogue()[finding.strategy].called or 'padding'}"
    change = Change(finding.first, finding.stop, finding.replacement, reason)
    if not (finding.replacement or finding.removal) or not source.allows(change):
        return []
    if finding.removal == "segment" and not _stands_apart(source, sentence, finding):
        return []
    if finding.strategy == "Please" and not _has_verb(source, sentence, finding):
        return []
    if finding.strategy == "Filler" and source.message.norm(finding.stop, sentence) == ",":
        return [replace(change, stop=finding.stop + 1)]
    if len(sentence.indices) - len(finding.indices) > _SHORT_REST:
        return [change]
    rest = [n for n in sentence.indices if n not in finding.indices and not source.tokens[n].is_punctuation]
    if catalogue()[finding.strategy].tone != "rude":
        return [] if _is_layout(source, sentence, finding, rest) else [change]
    # "Calm down, sir." goes whole. "Calm down, Ann." would leave a name that must stay, with nothing to say.
    if rest and all(source.tokens[n].norm in ADDRESSES for n in rest):
        return [change, *(Change(n, n + 1, "", reason) for n in rest if n not in source.kept)]
    return [] if rest and all(map(source.is_name, rest)) else [change]


def _stands_apart(source: Source, sentence: Sentence, finding: Finding) -> bool:
    """ "Thanks!" can go. In "Thanks for the map" it carries the sentence."""
    message = source.message
    before, after = message.norm(finding.first - 1, sentence), message.norm(finding.stop, sentence)
    opens = not before or before in SEPARATORS or before in BEFORE_AN_ASIDE
    opens = opens or source.tokens[finding.first - 1].kind in ("mention", "emoji")
    closes = not after or after == "but" or source.tokens[finding.stop].kind in ("punctuation", "emoji")
    if finding.strategy == "Greeting" and before in AND_BUT:
        return False
    if finding.strategy == "Greeting" and not closes:
        by_name = source.is_name(finding.stop) and message.norm(finding.stop + 1, sentence) == ","
        return opens and (by_name or after in words.PLEASES or after in AFTER_A_GREETING)
    return opens and closes and after not in ("'", '"', "/")


def _is_layout(source: Source, sentence: Sentence, finding: Finding, rest: list[int]) -> bool:
    """A salutation or closing on its own line is part of an e-mail's shape, and a name needs its thanks."""
    if len(rest) > 3 or finding.strategy not in strategies_with("formula"):
        return False
    if not rest:
        signed = finding.strategy == "Gratitude" and sentence.stop < len(source.tokens) == sentence.stop + 1
        return source.has_own_line(sentence) or signed
    has_verb = len(rest) > 1 and any(source.tag(n) in ("base", "finite") for n in rest)
    return not has_verb or (finding.strategy == "Greeting" and source.has_own_line(sentence))


def _has_verb(source: Source, sentence: Sentence, finding: Finding) -> bool:
    """In "Links, please" the please is all that makes a request."""
    nearby = range(max(sentence.first, finding.first - 30), min(sentence.stop, finding.stop + 2))
    return any(source.tag(n) in ("base", "finite", "modal") for n in nearby)
