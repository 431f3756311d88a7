"""The options that fit a message. What cannot be said naturally never reaches the planner."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tactful.rewriting.draft import draft
from tactful.rewriting.framing import BARE, FRAMES, reframe
from tactful.rewriting.problem import Option
from tactful.rewriting.questions import REASON, lead_ins
from tactful.rewriting.removal import removals
from tactful.rewriting.sites import Setting, changes_for
from tactful.rewriting.source import Change, Source
from tactful.strategies.catalogue import catalogue
from tactful.strategies.detector import detect
from tactful.text.edits import apply_edits
from tactful.text.message import Message

_REMOVAL_COST = 0.06
_MOST_REMOVAL_GROUPS = 8  # Each doubles the number of plans.
# One of these is enough for a message, and two in one sentence would clash.
_CUSHIONS = ("Apology", "Opinion", "Regret", "Deference")
_CAN_REPEAT = ("Indirect", "Opinion")

Offer = tuple[Sequence[Change], float]  # Changes, and what they cost.


@dataclass(frozen=True)
class Scope:
    """Which kinds of option are wanted."""

    raising: bool  # Leave out what can only make the message blunter.
    matching: bool  # Let in the markers that shift the tone without adding courtesy.
    may_add: bool
    may_greet: bool


def offers(source: Source, scope: Scope) -> tuple[tuple[Option, ...], ...]:
    """Groups of options, in the order in which their words would stand."""
    setting, raising = Setting(source), scope.raising
    groups = _additions(setting, scope) if scope.may_add else []
    frames = [frame for frame in FRAMES if not (raising and frame is BARE)]
    groups.append([(reframe(source, setting.requests, frame), frame.cost) for frame in frames])
    removable = [name for name in sorted(source.analysis.strategies) if not raising or catalogue()[name].weight < 0]
    cuts = [removals(source, [name]) for name in removable]
    groups += [[(cut, _REMOVAL_COST)] for cut in cuts if cut][:_MOST_REMOVAL_GROUPS]
    measured = (tuple(_measured(source, group)) for group in groups)
    return tuple(group for group in measured if group)


def _additions(setting: Setting, scope: Scope) -> list[list[Offer]]:
    groups: dict[str, list[Offer]] = {"Greeting": []}
    for name, strategy in catalogue().items():
        if (name in setting.source.analysis.strategies and name not in _CAN_REPEAT) or (name == "Greeting" and not scope.may_greet):
            continue
        for addition in strategy.additions:
            if scope.matching or not addition.only_to_match:
                group = "cushion" if name in _CUSHIONS else name
                groups.setdefault(group, []).append((changes_for(setting, name, addition), addition.cost))
    indirect = [*groups.pop("Indirect", ()), *_indirect_questions(setting)]
    return [*groups.values(), indirect]


def _indirect_questions(setting: Setting) -> Iterator[Offer]:
    """One question at most is made indirect, and none beside a request that already asks."""
    source = setting.source
    if not source.analysis.strategies.isdisjoint(("Subjunctive", "Indicative")):
        return
    for question in sorted(setting.questions, key=lambda question: not question.is_open):
        if question.reordering is not None and not question.sentence.listed:
            for lead_in, cost in lead_ins(source, question).items():
                yield [Change(question.first, question.first, lead_in, REASON), *question.reordering], cost
            return


def _measured(source: Source, group: Iterable[Offer]) -> Iterator[Option]:
    """Find what each option does to the strategies by making it and looking."""
    before = Counter(finding.strategy for finding in source.analysis.findings)
    for changes, cost in group:
        if changes and (edits := draft(source, changes)):
            after = Counter(found.strategy for found in detect(Message.parse(apply_edits(source.message.text, edits))))
            after.subtract(before)
            effect = {name: count for name, count in after.items() if count}
            yield Option(effect, tuple(changes), cost, additions=any(name not in before for name in +after))
