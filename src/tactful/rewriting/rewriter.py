"""Rewrites a message to a level, or to what its sender meant, and says what was really reached."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from tactful.measure.notices import Notice, notices_about
from tactful.measure.scoring import DIGITS
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.formality import Formality, formality_changes
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.leftovers import is_abusive, reword_notices
from tactful.rewriting.proposers.markers.planner import TOLERANCE, Scored, Search, is_reached
from tactful.rewriting.proposers.markers.problem import Goal
from tactful.rewriting.result import Alternative, Rewrite, Status
from tactful.rewriting.stripping import without_padding, without_rudeness
from tactful.text.message import checked_text

LEVELS = {"neutral": Goal(0.35), "polite": Goal(0.8, at_least=True), "very-polite": Goal(1.2, at_least=True)}
Aim = Goal | Literal["direct", "meant", "same"]
_PLAIN_FLOOR = -0.3


@dataclass(frozen=True)
class Rewriter:
    search: Search
    aim: Aim
    formality: Formality | None = None
    keep: tuple[str, ...] = ()
    alternatives: int = 0

    def __call__(self, text: str) -> Rewrite:
        original = self.original(checked_text(text))
        before = self.search.levels([original.analysis])[0]
        notices = notices_about(original.current.message)
        ranked = [Scored(original, before)] if notices else self.ranked(original)
        best = ranked[0]
        # `direct` has no number of its own: its target is the level of the message without padding.
        goal = self._goal(original) or Goal(best.level if self.aim == "direct" else before)
        status = self._status(best, goal, notices)
        formality = [
            round(c.analysis.scores["formality"], DIGITS) if self.formality else None
            for c in (original, best.candidate)
        ]
        return Rewrite(
            text,
            best.candidate.text,
            best.candidate.edits,
            round(goal.value, DIGITS),
            round(before, DIGITS),
            round(best.level, DIGITS),
            status,
            tuple(notices or self._notices(best, goal, status)),
            tuple(self._alternatives(ranked, goal)) if self.alternatives else None,
            *formality,
        )

    def original(self, text: str) -> Candidate:
        return Candidate.of(text, self.keep)

    def _goal(self, original: Candidate) -> Goal | None:
        if self.aim == "meant":
            return Goal(self.search.circumstance.meant(original.analysis))
        return self.aim if isinstance(self.aim, Goal) else None

    def ranked(self, original: Candidate) -> list[Scored]:
        """The candidates that passed the checks, the best first."""
        start = self._restyled(original)
        goal = self._goal(original)
        if goal is None:
            done = self._restyled(without_padding(start)) if self.aim == "direct" else start
            return [Scored(done, self.search.levels([done.analysis])[0])]
        circumstance = self.search.circumstance
        level = self.search.levels([start.analysis])[0]
        is_settled = (
            is_reached(goal, level) and not self._kept_banned(start) and not self._left_rude(start, goal)
        )
        if is_settled and not circumstance.as_paper:
            return [Scored(start, level)]
        if self._removes_rudeness(goal):
            start = without_rudeness(start)
        may_add = self.aim == "meant" or not is_abusive(start.current)
        ranked = self.search.ranked(start, goal, may_add)
        if self.alternatives:
            # Asking for alternatives must not change the rewrite itself.
            ranked = ranked[:1] + replace(self.search, thorough=True).ranked(start, goal, may_add)
        if self.formality:
            restyled = [self._restyled(scored.candidate) for scored in ranked[: 1 + 2 * self.alternatives]]
            ranked = list(map(Scored, restyled, self.search.levels([c.analysis for c in restyled])))
        return ranked

    def _restyled(self, candidate: Candidate) -> Candidate:
        if self.formality is None:
            return candidate
        # A second pass finds what the first laid bare, such as a new first word with no capital.
        for _ in range(2):
            candidate = candidate.changed(formality_changes(candidate.current, self.formality))
        return candidate

    def _removes_rudeness(self, goal: Goal) -> bool:
        return isinstance(self.aim, Goal) and goal.value >= 0 and not self.search.circumstance.as_paper

    def _left_rude(self, candidate: Candidate, goal: Goal) -> bool:
        """Courtesy around an insult can fool the score, so an insult never counts as having arrived."""
        return isinstance(self.aim, Goal) and goal.value >= 0 and "Insult" in candidate.analysis.strategies

    def _kept_banned(self, candidate: Candidate) -> list[str]:
        circumstance = self.search.circumstance
        return sorted(circumstance.banned.intersection(circumstance.markers(candidate.analysis)))

    def _status(self, scored: Scored, goal: Goal, notices: list[Notice]) -> Status:
        candidate = scored.candidate
        if notices:
            return (
                "unchanged" if notices[0].code == "no-text" or not isinstance(self.aim, Goal) else "closest"
            )
        arrived = self.aim == "same" or (
            is_reached(goal, scored.level) and not self._left_rude(candidate, goal)
        )
        if candidate.edits:
            return "reached" if arrived else "closest"
        return "unchanged" if arrived or self._is_plain(scored, goal) else "closest"

    def _is_plain(self, scored: Scored, goal: Goal) -> bool:
        """A statement with nothing blunt in it. Padding it would not be politeness."""
        analysis = scored.candidate.analysis
        asks = "?" in {token.text for token in analysis.message.tokens} or find_requests(
            scored.candidate.current
        )
        is_blunt = not analysis.strategies.isdisjoint(("Command", "Obligation", "Demand"))
        if asks or is_blunt or self.aim not in LEVELS.values():
            return False
        return _PLAIN_FLOOR < scored.level < goal.value and not reword_notices(scored.candidate)

    def _notices(self, scored: Scored, goal: Goal, status: Status) -> Iterator[Notice]:
        candidate = scored.candidate
        yield from candidate.warnings
        if self.aim != "meant" and (status == "closest" or self.aim == "direct"):
            yield from reword_notices(candidate)
        if kept := self._kept_banned(candidate):
            yield Notice(
                "kept-strategy", f"No safe edit removes {', '.join(kept)}. Reword that part yourself."
            )
        for constraint in candidate.plan.relaxed if candidate.plan else ():
            if constraint != "channel":
                yield Notice(
                    "relaxed", f"The plan could not meet the {constraint} constraint, so it was relaxed."
                )
        if status == "closest":
            yield Notice(
                "not-reached", f"Edits that fit this message reach {scored.level:.2f}, not {goal.value:.2f}."
            )

    def _alternatives(self, ranked: list[Scored], goal: Goal) -> list[Alternative]:
        """Other wordings that are nearly as good. Those with strategies of their own come first."""
        best, *rest = ranked
        close = [
            s for s in rest if s.candidate.edits and goal.miss(s.level) <= goal.miss(best.level) + TOLERANCE
        ]
        seen, texts = {best.candidate.analysis.strategies}, {best.candidate.text}
        fresh: list[Scored] = []
        similar: list[Scored] = []
        for scored in close:
            candidate = scored.candidate
            if candidate.text not in texts and len(self._kept_banned(candidate)) <= len(
                self._kept_banned(best.candidate)
            ):
                (similar if candidate.analysis.strategies in seen else fresh).append(scored)
                seen.add(candidate.analysis.strategies)
                texts.add(candidate.text)
        return [
            Alternative(
                s.candidate.text, s.candidate.edits, round(s.level, DIGITS), self._status(s, goal, [])
            )
            for s in (fresh + similar)[: self.alternatives]
        ]
