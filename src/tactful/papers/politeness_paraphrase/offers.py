"""Fu et al.'s options: every one of the 18 can be added or deleted, whether it fits or not, at no cost."""

from tactful.english.clauses import SEPARATORS
from tactful.english.words import is_negation
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposers.markers.problem import QUESTION_FRAMES, Option
from tactful.strategies.catalogue import PaperDefinition, catalogue
from tactful.strategies.literal import detect_literally
from tactful.strategies.markers import Finding

_LONGEST_SENTENCE = 100  # In a longer one a segment is too much to lose.
_MODALS = {"Subjunctive": {"can": "could", "will": "would"}, "Indicative": {"could": "can", "would": "can"}}


def paper_offers(source: Source) -> tuple[tuple[Option, ...], ...]:
    findings = detect_literally(source.message)
    groups = {}
    # What must open a sentence is inserted first, and a whole sentence before that.
    papers = [(name, strategy.paper) for name, strategy in catalogue().items() if strategy.paper]
    for name, paper in sorted(
        papers, key=lambda entry: (entry[1].says[0][-1] != ".", entry[1].position != "first")
    ):
        if own := [finding for finding in findings if finding.strategy == name]:
            others = {finding.first for finding in findings if finding.strategy != name}
            changes = tuple(_deletion(source, finding, others) for finding in own)
            groups[name] = Option({name: -len(own)}, changes)
        else:
            groups[name] = Option({name: 1}, _insertion(source, name, paper, findings), additions=1)
    frames = [groups.pop(name) for name in QUESTION_FRAMES]
    return (*((option,) for option in groups.values()), (*frames, _both(source, frames, findings)))


def _both(source: Source, frames: list[Option], findings: list[Finding]) -> Option:
    """Changing both frames at once. Where the message has one of them, that is a swap of one word."""
    effect = {name: count for option in frames for name, count in option.effect.items()}
    changes = frames[0].changes + frames[1].changes
    additions = sum(option.additions for option in frames)
    if additions == 1:
        new = max(effect, key=effect.__getitem__)
        old = [finding.first for finding in findings if finding.strategy in QUESTION_FRAMES]
        changes = tuple(Change(n, n + 1, _MODALS[new][source.tokens[n].norm], f"Adds {new}") for n in old)
    return Option(effect, changes, additions=additions)


def _deletion(source: Source, finding: Finding, other_markers: set[int]) -> Change:
    """A segment runs between separators. Where it holds something that must stay, only the marker goes."""
    reason, tokens = f"Removes {finding.strategy}", source.tokens
    sentence, first, stop = source.sentence_of(finding.first), finding.first, finding.stop
    if finding.removal == "segment" and len(sentence.indices) <= _LONGEST_SENTENCE:
        while first > sentence.first and tokens[first - 1].norm not in SEPARATORS:
            first -= 1
        while stop < sentence.stop and tokens[stop].norm not in SEPARATORS and not tokens[stop].is_terminal:
            stop += 1
        segment = Change(first, stop, "", reason)
        extra = [n for n in range(first, stop) if n not in finding.indices]
        needed = any(source.is_name(n) or is_negation(tokens[n].norm) for n in extra)
        needed |= not other_markers.isdisjoint(extra)
        if source.allows(segment) and not needed and 2 * (stop - first) < len(tokens):
            return segment
    return Change(finding.first, finding.stop, "", reason)


def _insertion(
    source: Source, name: str, paper: PaperDefinition, findings: list[Finding]
) -> tuple[Change, ...]:
    """At the place that the insertion head likes best, among those that break no other marker."""
    tokens, say = source.tokens, paper.says[0]
    starts = {sentence.first for sentence in source.message.sentences if tokens[sentence.first].is_word}
    inside = {n for finding in findings for n in finding.indices[1:]}
    held = {f.first for f in findings if f.strategy in ("Affirmation", "Conj.Start", "Please.Start")}
    if say[-1] in ".!":
        places = starts | ({len(tokens)} if tokens[-1].is_terminal and name == "Gratitude" else set())
    elif say[0].isupper():
        places = starts - held or starts
    else:
        words = {n for n, token in enumerate(tokens) if token.is_word and source.gap(n)}
        ends = {
            n
            for n, token in enumerate(tokens)
            if n and token.is_terminal and not tokens[n - 1].is_punctuation
        }
        places = (words - inside - held - (starts if paper.position == "later" else set())) | ends
    places = {n for n in places if source.allows(Change(n, n, say, ""))}
    if not places:
        return ()
    index = max(sorted(places), key=lambda n: source.analysis.encoding.site(n, name))
    trails = index == len(tokens) or tokens[index].is_terminal
    if name == "Swearing" and source.tag(index - 1) == "wh":
        say = paper.says[1]
    if say[-1] not in ".!" and not say.startswith("OK"):
        say = say.lower()
    return (Change(index, index, say, f"Adds {name}", after=trails),)
