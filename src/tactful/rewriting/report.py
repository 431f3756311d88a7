"""Says what a rewrite really reached: its scores, its status, its warnings and its alternatives."""

from collections.abc import Iterator, Sequence

from tactful.measure.notices import Notice
from tactful.measure.scoring import DIGITS
from tactful.rewriting.aim import LEVELS, TOLERANCE, Aim, Goal
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.choice import Scored
from tactful.rewriting.editing.formality import formality_reasons
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.groups import grouped
from tactful.rewriting.leftovers import reword_notices
from tactful.rewriting.result import Alternative, Rewrite, Status
from tactful.strategies.catalogue import strategies_with
from tactful.text.edits import Edit

_PLAIN_FLOOR = -0.3


def report(
    ranked: Sequence[Scored], aim: Aim, notices: Sequence[Notice], alternatives: int, is_read: bool = True
) -> Rewrite:
    """A message that was not read, being empty or foreign, has one notice that says so."""
    best = ranked[0]
    original = best.candidate.original
    (before,) = aim.circumstance.levels([original.analysis]) if best.candidate.edits else (best.level,)
    # `direct` has no number of its own: its target is the level of the message without padding.
    goal = aim.goal or Goal(best.level if aim.level == "direct" else before)
    if is_read:
        status = _status(best, aim, goal)
        notices = [*notices, *_notices(best, aim, goal, status)]
    else:
        status = "closest" if isinstance(aim.level, Goal) and notices[0].code != "no-text" else "unchanged"
    formality = [
        round(analysis.scores["formality"], DIGITS) if aim.formality else None
        for analysis in (original.analysis, best.candidate.analysis)
    ]
    return Rewrite(
        original.message.text,
        best.candidate.text,
        _edits(best.candidate, aim),
        round(goal.value, DIGITS),
        round(before, DIGITS),
        round(best.level, DIGITS),
        status,
        tuple(notices),
        tuple(_alternatives(ranked, aim, goal, alternatives)) if alternatives else None,
        formality[0],
        formality[1],
        original.message.skipped,
    )


def _edits(candidate: Candidate, aim: Aim) -> tuple[Edit, ...]:
    source = candidate.original
    separate = formality_reasons(source, aim.formality if candidate.edits else None)
    return grouped(source.message, candidate.edits, separate)


def _status(scored: Scored, aim: Aim, goal: Goal) -> Status:
    candidate = scored.candidate
    arrived = aim.level == "same" or aim.is_reached(goal, candidate.analysis, scored.level)
    if candidate.edits:
        return "reached" if arrived else "closest"
    is_fine = arrived or aim.is_enough(candidate.current) or _is_plain(scored, aim, goal)
    return "unchanged" if is_fine else "closest"


def _is_plain(scored: Scored, aim: Aim, goal: Goal) -> bool:
    """A statement with nothing blunt in it. Padding it would not be politeness."""
    source = scored.candidate.current
    asks = any(token.text == "?" for token in source.tokens) or find_requests(source)
    is_blunt = not source.analysis.strategies.isdisjoint(strategies_with("order"))
    if asks or is_blunt or aim.level not in LEVELS.values():
        return False
    return _PLAIN_FLOOR < scored.level < goal.value and not reword_notices(scored.candidate)


def _notices(scored: Scored, aim: Aim, goal: Goal, status: Status) -> Iterator[Notice]:
    candidate = scored.candidate
    if aim.level != "meant" and (status == "closest" or aim.level == "direct"):
        yield from reword_notices(candidate)
    if kept := aim.circumstance.banned_in(candidate.analysis):
        yield Notice("kept-strategy", f"No safe edit removes {', '.join(kept)}. Reword that part yourself.")
    for constraint in candidate.plan.relaxed if candidate.plan else ():
        if constraint != "channel":
            yield Notice(
                "relaxed", f"The plan could not meet the {constraint} constraint, so it was relaxed."
            )
    if status == "closest" and not aim.is_enough(candidate.current):
        yield Notice(
            "not-reached", f"Edits that fit this message reach {scored.level:.2f}, not {goal.value:.2f}."
        )


def _alternatives(ranked: Sequence[Scored], aim: Aim, goal: Goal, count: int) -> list[Alternative]:
    """Other wordings that are nearly as good. Those with strategies of their own come first."""
    best, *rest = ranked
    close = [s for s in rest if s.candidate.edits and goal.miss(s.level) <= goal.miss(best.level) + TOLERANCE]
    seen, texts = {best.candidate.analysis.strategies}, {best.candidate.text}
    most_banned = len(aim.circumstance.banned_in(best.candidate.analysis))
    fresh: list[Scored] = []
    similar: list[Scored] = []
    for scored in close:
        candidate = scored.candidate
        if candidate.text not in texts and len(aim.circumstance.banned_in(candidate.analysis)) <= most_banned:
            (similar if candidate.analysis.strategies in seen else fresh).append(scored)
            seen.add(candidate.analysis.strategies)
            texts.add(candidate.text)
    return [
        Alternative(s.candidate.text, _edits(s.candidate, aim), round(s.level, DIGITS), _status(s, aim, goal))
        for s in (fresh + similar)[:count]
    ]
