"""Finds the courtesies and the frames that a terse typist leaves out."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from tactful.english import TABLES, words
from tactful.english.inflection import base_of_gerund
from tactful.english.rule import Rule
from tactful.english.terse import ASKING_WORDS
from tactful.english.words import IF_WHETHER
from tactful.rewriting.editing.removal import removal_of
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Change, Source
from tactful.strategies.catalogue import strategies_with

_REASON = "Drops a courtesy"
_FRAMES = ("mind", "indirect", "question", "open question", "demand")


def padding_in(source: Source, steps: int) -> Iterator[Change]:
    """Where two overlap, the earlier is meant."""
    for rule in _rules():
        for first, stop in source.view.matches(rule):
            # In "can you tell me if it is open", the "if" goes with the lead-in.
            stop += stop < len(source.tokens) and source.tokens[stop].norm in IF_WHETHER
            yield Change(first, stop, rule.replacement if steps == 1 else "", "Says it in fewer words")
    requests = find_requests(source)
    for request in requests:
        if request.frame in _FRAMES and not request.negated:
            if request.frame == "mind" and (verb := base_of_gerund(source.tokens[request.verb].norm)):
                yield Change(request.verb, request.verb + 1, verb, _REASON)
            yield Change(request.first, request.body, "", _REASON)
    asks = bool(requests) or any("?" in t.text or t.norm in ASKING_WORDS for t in source.tokens)
    for finding in source.findings_outside_terms:
        denies = any(words.is_negation(source.tokens[n].norm) for n in finding.indices)
        # A thanks or an apology that leads to no request is what the message says.
        is_the_point = finding.strategy in ("Gratitude", "Apology") and finding.first < 2 and not asks
        if finding.strategy in strategies_with("please") or (
            finding.strategy == "Greeting" and finding.removal
        ):
            yield Change(finding.first, finding.stop, "", _REASON)
        elif finding.strategy in strategies_with("typists-drop") and not (denies or is_the_point):
            yield from (Change(c.first, c.stop, c.text, _REASON) for c in removal_of(source, finding))


@cache
def _rules() -> list[Rule]:
    table = tomllib.loads((TABLES / "padding.toml").read_text(encoding="utf-8"))

    def expanded(pattern: str) -> str:
        parts = table["parts"]
        return re.sub(
            r"<(\w+)>", lambda m: f"(?:{expanded(parts[m[1]])})" if m[1] in parts else m[0], pattern
        )

    rules: list[dict[str, Any]] = [
        {key: expanded(text) for key, text in rule.items()} for rule in table["rules"]
    ]
    return [Rule(**rule) for rule in rules]
