"""The options that fit a message. What cannot be said naturally never reaches the planner."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tactful.english.words import PLEASES
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.framing import BARE, FRAMES, reframe
from tactful.rewriting.editing.questions import REASON, lead_ins
from tactful.rewriting.editing.removal import removals
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposers.markers.problem import QUESTION_FRAMES, Option
from tactful.rewriting.proposers.markers.sites import changes_for
from tactful.rewriting.proposers.markers.sites.setting import Setting
from tactful.strategies.catalogue import catalogue, strategies_with
from tactful.strategies.detector import detect
from tactful.text.edits import apply_edits
from tactful.text.message import Message

_REMOVAL_COST = 0.06
_SOFTENING_DISCOUNT = 0.5
_MOST_REMOVAL_GROUPS = 8  # Each doubles the number of plans.

Offer = tuple[list[Change], float]  # Changes, and what they cost.


@dataclass(frozen=True)
class Scope:
    """Which kinds of option are wanted."""

    raising: bool  # Leave out what can only make the message blunter.
    matching: bool  # Let in the markers that shift the tone without adding courtesy.
    may_add: bool
    ceremonial: bool
    courteous: bool  # The goal is too high for a bare order, whatever is put around it.
    varied: bool  # Let in the unusual frames.
    thrift: float  # What every cost is multiplied by.
    spared: frozenset[str] = frozenset()  # Strategies that may not simply be cut.


def offers(source: Source, scope: Scope) -> tuple[tuple[Option, ...], ...]:
    """Groups of options, in the order in which their words would stand."""
    setting, raising = Setting(source), scope.raising
    groups = _additions(setting, scope) if scope.may_add else []
    groups.append(list(_reframings(setting, scope)))
    removable = [
        name
        for name in sorted(source.analysis.strategies - scope.spared)
        if not raising or catalogue()[name].weight < 0
    ]
    # "Really" presses a question, but in "I really need it" it says something.
    asks = [*setting.asks, *(question.sentence for question in setting.questions)]
    asking = {index for sentence in asks for index in sentence.indices}
    if scope.courteous:
        removable = [name for name in removable if name != "Please.Start"]
    cuts = [
        removals(source, [name], lambda finding: not raising or finding.first in asking) for name in removable
    ]
    groups += [[(cut, _REMOVAL_COST)] for cut in cuts if cut][:_MOST_REMOVAL_GROUPS]
    measured = (tuple(_measured(source, group, scope.thrift)) for group in groups)
    return tuple(group for group in measured if group)


def _additions(setting: Setting, scope: Scope) -> list[list[Offer]]:
    # Words that go before the same sentence stand in a fixed order: "Hi, by the way, sorry, so why ...".
    places = sorted({strategy.place for strategy in catalogue().values() if strategy.place})
    groups: dict[int | str, list[Offer]] = {place: [] for place in places}
    for name, strategy in catalogue().items():
        if name in setting.source.analysis.strategies and name not in strategies_with("repeats"):
            continue
        for addition in strategy.additions:
            if (scope.matching or not addition.only_to_match) and (
                scope.ceremonial or not addition.ceremonial
            ):
                group = strategy.place or name
                groups.setdefault(group, []).append((changes_for(setting, name, addition), addition.cost))
    indirect = [*groups.pop("Indirect", ()), *_indirect_questions(setting)]
    return [*groups.values(), indirect]


def _reframings(setting: Setting, scope: Scope) -> Iterator[Offer]:
    source, requests = setting.source, setting.requests
    if scope.raising:
        requests = [request for request in requests if request.frame not in ("indirect", "mind")]
    # Whoever asks for more courtesy wants their orders softened, even where the score would barely move.
    discount = (
        _SOFTENING_DISCOUNT
        if scope.courteous and not scope.matching and any(request.is_blunt for request in requests)
        else 0.0
    )
    for frame in FRAMES:
        if (frame.unusual and not scope.varied) or (scope.courteous and frame is BARE):
            continue
        changes = reframe(source, requests, frame)
        cut = {source.tokens[index].norm for change in changes for index in range(change.first, change.stop)}
        if not (scope.raising and cut & PLEASES and "please" not in frame.words and not frame.unusual):
            yield changes, frame.cost - discount


def _indirect_questions(setting: Setting) -> Iterator[Offer]:
    """One question at most is made indirect, and none beside a request that already asks."""
    source = setting.source
    if not source.analysis.strategies.isdisjoint(QUESTION_FRAMES):
        return
    for question in sorted(setting.questions, key=lambda question: not question.is_open):
        if question.reordering is not None and not question.sentence.listed:
            for lead_in, cost in lead_ins(source, question).items():
                yield [Change(question.first, question.first, lead_in, REASON), *question.reordering], cost
            return


def _measured(source: Source, group: Iterable[Offer], thrift: float) -> Iterator[Option]:
    """Find what each option does to the strategies by making it and looking."""
    before = Counter(finding.strategy for finding in source.analysis.findings)
    for changes, cost in group:
        if changes and (edits := draft(source, changes)):
            after = Counter(
                found.strategy for found in detect(Message.parse(apply_edits(source.message.text, edits)))
            )
            after.subtract(before)
            effect = {name: count for name, count in after.items() if count}
            yield Option(
                effect, tuple(changes), cost * thrift, additions=any(name not in before for name in +after)
            )
