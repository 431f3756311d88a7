"""Phrase structure, projected from a dependency tree, since spaCy has no constituency parser.

A word heads a phrase that holds it and its dependents. A verb with a subject, and the main verb,
head a clause: the subject and all before it, a verb phrase, and the closing punctuation.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tactful.measure.formality_features.parsing import ParsedToken

_LABELS = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS", "PRP", "CD", "DT", "EX", "$"), "NP"),
    **dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"), "VP"),
    **dict.fromkeys(("JJ", "JJR", "JJS"), "ADJP"),
    **dict.fromkeys(("RB", "RBR", "RBS"), "ADVP"),
    **dict.fromkeys(("IN", "TO"), "PP"),
    **dict.fromkeys(("WP", "WDT"), "WHNP"),
    "WRB": "WHADVP",
    "UH": "INTJ",
    "RP": "PRT",
}
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
# With no dependents of their own, these are bare tags in the Penn Treebank too.
_BARE = frozenset(
    {"amod", "aux", "auxpass", "case", "cc", "compound", "det", "mark", "neg", "nummod", "poss", "predet"}
    | {"preconj", "punct", "quantmod"}
)


@dataclass(frozen=True, slots=True)
class Phrase:
    label: str
    children: tuple["Phrase", ...]  # Empty for a part-of-speech tag.
    depth: int

    def productions(self) -> list[str]:
        """Every rule in the tree, such as "NP -> DT NN". Words are not part of it."""
        rules, waiting = [], [self]
        while waiting:
            phrase = waiting.pop()
            if phrase.children:
                rules.append(f"{phrase.label} -> {' '.join(child.label for child in phrase.children)}")
                waiting += phrase.children
        return rules


def project(tokens: Sequence[ParsedToken]) -> Phrase:
    roots = [index for index, token in enumerate(tokens) if token.head == index]
    dependents: list[list[int]] = [[] for _ in tokens]
    for index, token in enumerate(tokens):
        if token.head != index:
            dependents[token.head].append(index)
    top_down = list(roots)
    for index in top_down:
        top_down += dependents[index]
    phrases: dict[int, Phrase] = {}
    for index in reversed(top_down):
        parts = {dependent: phrases[dependent] for dependent in dependents[index]}
        phrases[index] = _headed_by(index, parts, tokens)
    return _join("ROOT", [phrases[root] for root in roots])


def _headed_by(head: int, dependents: dict[int, Phrase], tokens: Sequence[ParsedToken]) -> Phrase:
    token = tokens[head]
    tag = Phrase(token.tag, (), 1)
    if not dependents and (token.relation in _BARE or token.tag not in _LABELS):
        return tag
    order = sorted([head, *dependents])
    parts = [dependents.get(index, tag) for index in order]
    relations = ["" if index == head else tokens[index].relation for index in order]
    label = _LABELS.get(token.tag, "X")
    position = order.index(head)
    subjects = [place for place in range(position) if relations[place] in _SUBJECTS]
    if label != "VP" or not (subjects or token.head == head):
        return _join(label, parts)
    start = subjects[-1] + 1 if subjects else position
    while start and relations[start - 1] in ("aux", "auxpass", "neg"):
        start -= 1
    stop = len(parts)
    while relations[stop - 1] == "punct":
        stop -= 1
    clause = [*parts[:start], _join("VP", parts[start:stop]), *parts[stop:]]
    if token.head != head and start and (relations[0] == "mark" or parts[0].label.startswith("WH")):
        return _join("SBAR", [clause[0], _join("S", clause[1:])])
    inverted = bool(subjects) and any(relation.startswith("aux") for relation in relations[: subjects[0]])
    return _join("SQ" if inverted else "S", clause)


def _join(label: str, children: Sequence[Phrase]) -> Phrase:
    return Phrase(label, tuple(children), 1 + max(child.depth for child in children))
