"""The one way through: text -> Message -> Analysis -> Proposals -> checks -> choice -> Rewrite."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice, notices_about
from tactful.rewriting.aim import Aim, Goal
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.choice import Scored, cheapest_for_each_sentence, gains_over, nearest_first, scored
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.report import report
from tactful.rewriting.result import Rewrite
from tactful.rewriting.stripping import with_formality, without_padding, without_rudeness
from tactful.text.message import checked_text, reading


@dataclass(frozen=True)
class Rewriter:
    aim: Aim
    proposers: tuple[Proposer, ...]
    alternatives: int = 0
    # As a published system does: plan even for a message that is at its goal, and cut no rudeness first.
    only_plans: bool = False
    read_all: bool = False

    def __call__(self, text: str) -> Rewrite:
        with reading(self.read_all):
            return self.rewrite(Source(Analysis.of(checked_text(text)), self.aim.keep))

    def rewrite(self, source: Source) -> Rewrite:
        aim = self.aim_for(source)
        if notices := notices_about(source.message):
            return report(scored([Candidate.of(source)], aim), aim, notices, self.alternatives, is_read=False)
        return report(self.ranked(source, aim, notices), aim, notices, self.alternatives)

    def aim_for(self, source: Source) -> Aim:
        if self.aim.level != "meant":
            return self.aim
        return replace(self.aim, meant=Goal(self.aim.circumstance.meant(source.analysis)))

    def ranked(self, source: Source, aim: Aim, notices: list[Notice]) -> list[Scored]:
        """The versions that passed the checks, the best first. The proposers' warnings go to `notices`."""
        rewordings = _proposals(self._at("sentences"), source, aim, notices)
        reworded = cheapest_for_each_sentence(Candidate.of(source), rewordings)
        start = with_formality(reworded, aim.formality)
        if aim.is_enough(reworded.current):
            return scored([start], aim)
        if aim.level == "direct":
            start = with_formality(without_padding(start), aim.formality)
        ranked = self._planned(start, aim, aim.goal, notices) if aim.goal else scored([start], aim)
        if allows := aim.manner.allows:
            ranked = [each for each in ranked if allows(each.candidate.edits)] or scored([reworded], aim)
        for proposer in self._at("edges"):
            best, goal = ranked[0], aim.goal
            if goal is None or goal.is_reached(best.level) or best.level > goal.value:
                break
            additions = _proposals([proposer], best.candidate.current, aim, notices)
            ranked = gains_over(best, additions, aim, goal) + ranked
        return ranked

    def _planned(self, start: Candidate, aim: Aim, goal: Goal, notices: list[Notice]) -> list[Scored]:
        """The rest of the way to the goal."""
        if not self.only_plans:
            (now,) = scored([start], aim)
            is_there = aim.is_reached(goal, start.analysis, now.level)
            if is_there and not aim.circumstance.banned_in(start.analysis):
                return [now]
            if aim.wants_courtesy:
                start = without_rudeness(start)
        proposers = self._at("message")
        ranked = nearest_first(start, _proposals(proposers, start.current, aim, notices), aim, goal)
        if self.alternatives:
            # Asking for alternatives must not change the rewrite itself, nor its warnings.
            varied = _proposals(proposers, start.current, replace(aim, varied=True), [])
            ranked = ranked[:1] + nearest_first(start, varied, aim, goal)
        if aim.formality:
            needed = ranked[: 1 + 2 * self.alternatives]
            ranked = scored([with_formality(each.candidate, aim.formality) for each in needed], aim)
        return ranked

    def _at(self, stage: Stage) -> list[Proposer]:
        return [proposer for proposer in self.proposers if proposer.stage == stage]


def _proposals(
    proposers: Iterable[Proposer], source: Source, aim: Aim, notices: list[Notice]
) -> Iterator[Proposal]:
    for proposer in proposers:
        for offered in proposer.propose(source, aim):
            if isinstance(offered, Notice):
                notices.append(offered)
            else:
                yield offered
