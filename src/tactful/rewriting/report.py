"""Says what a rewrite really reached: its scores, its status, its warnings and its alternatives."""

from collections.abc import Iterator, Sequence

from tactful.measure.notices import Notice
from tactful.measure.scoring import DIGITS
from tactful.rewriting.aim import TOLERANCE, Aim, Goal
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.choice import Scored
from tactful.rewriting.civility import is_civil_enough, is_plain
from tactful.rewriting.editing.formality import formality_reasons
from tactful.rewriting.editing.source import Source
from tactful.rewriting.groups import grouped
from tactful.rewriting.result import Alternative, Rewrite, Status
from tactful.text.edits import Edit

_BRUSQUE = -0.55
_CALL_FOR_A_LOOK = ("reword", "kept-strategy", "not-english", "no-text", "unfinished")


def report(
    ranked: Sequence[Scored], aim: Aim, notices: Sequence[Notice], alternatives: int, is_read: bool = True
) -> Rewrite:
    """A message that was not read, being empty or foreign, has one notice that says so."""
    best = ranked[0]
    original = best.candidate.original
    (before,) = aim.circumstance.levels([original.analysis]) if best.candidate.edits else (best.level,)
    # `direct` and `firm` have no number of their own: the target is the level that their edits lead to.
    goal = aim.goal or Goal(best.level if aim.level in ("direct", "firm") else before)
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
        _is_ready(best, aim, notices),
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
    arrived = aim.level == "same" or aim.is_reached(goal, candidate.current, scored.level)
    if candidate.edits:
        return "reached" if arrived else "closest"
    is_fine = (
        arrived or aim.is_enough(candidate.current) or is_civil_enough(candidate.current, aim, scored.level)
    )
    is_fine = is_fine or is_plain(candidate.current, aim, scored.level) or _is_boundary(candidate.current)
    return "unchanged" if is_fine else "closest"


def _is_boundary(source: Source) -> bool:
    """A message that sets a boundary or warns of danger is right as it is, however blunt."""
    return any(map(source.is_boundary, source.message.sentences)) and not source.stings


def _is_ready(best: Scored, aim: Aim, notices: Sequence[Notice]) -> bool:
    """Falling short of a level is no cause to look again, unless the message is still brusque."""
    is_brusque = aim.wants_courtesy and best.level < _BRUSQUE and not _is_boundary(best.candidate.current)
    return not is_brusque and all(notice.code not in _CALL_FOR_A_LOOK for notice in notices)


def _notices(scored: Scored, aim: Aim, goal: Goal, status: Status) -> Iterator[Notice]:
    candidate = scored.candidate
    circumstance = aim.circumstance
    kept = circumstance.banned_in(candidate.analysis)
    # One that is only at risk matters if the tone suffers for it. A real round trip leaves no risk.
    if status != "closest" or circumstance.round_trip:
        kept = sorted(circumstance.forbidden.intersection(kept))
    if kept:
        yield Notice("kept-strategy", f"No safe edit removes {', '.join(kept)}. Reword that part yourself.")
    for constraint in candidate.plan.relaxed if candidate.plan else ():
        if constraint != "channel":
            yield Notice(
                "relaxed", f"The plan could not meet the {constraint} constraint, so it was relaxed."
            )
    is_enough = aim.is_enough(candidate.current) or is_plain(candidate.current, aim, scored.level)
    if aim.level == "meant" and not (candidate.edits or circumstance.avoid or circumstance.is_published):
        yield _why_it_stays(scored.level, goal)
    elif status == "closest" and not is_enough:
        yield Notice(
            "not-reached", f"Edits that fit this message reach {scored.level:.2f}, not {goal.value:.2f}."
        )


def _why_it_stays(level: float, goal: Goal) -> Notice:
    if goal.is_reached(level):
        return Notice("no-gain", "Its tone should land as you meant it, so it stays as it is.")
    return Notice(
        "no-gain",
        f"It may sound {'more' if level > goal.value else 'less'} polite than you meant ({level:.2f}, not "
        f"{goal.value:.2f}). No natural edit lands clearly nearer, so it stays as it is.",
    )


def _reworded(candidate: Candidate) -> list[str]:
    return [edit.replacement for edit in candidate.edits if edit.kind != "marker"]


def _alternatives(ranked: Sequence[Scored], aim: Aim, goal: Goal, count: int) -> list[Alternative]:
    """Other wordings that are nearly as good. Those with strategies of their own come first."""
    best, *rest = ranked
    close = [
        each
        for each in rest
        if each.candidate.edits
        and (
            goal.miss(each.level) <= goal.miss(best.level) + TOLERANCE
            or _reworded(each.candidate) != _reworded(best.candidate)
        )
    ]
    seen, texts = {best.candidate.analysis.strategies}, {best.candidate.text}
    most_banned = len(aim.circumstance.banned_in(best.candidate.analysis))
    fresh: list[Scored] = []
    similar: list[Scored] = []
    for scored in close:
        candidate = scored.candidate
        if candidate.text not in texts and len(aim.circumstance.banned_in(candidate.analysis)) <= most_banned:
            is_similar = candidate.analysis.strategies in seen and _reworded(candidate) == _reworded(
                best.candidate
            )
            (similar if is_similar else fresh).append(scored)
            seen.add(candidate.analysis.strategies)
            texts.add(candidate.text)
    return [
        Alternative(s.candidate.text, _edits(s.candidate, aim), round(s.level, DIGITS), _status(s, aim, goal))
        for s in (fresh + similar)[:count]
    ]
