"""The one way through: text -> Message -> Analysis -> Proposals -> checks -> choice -> Rewrite."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice, notices_about
from tactful.rewriting.aim import Aim, Goal
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.choice import Scored, cheapest_for_each_sentence, gains_over, nearest_first, scored
from tactful.rewriting.civility import has_bare_order, is_civil_enough
from tactful.rewriting.editing.source import Source
from tactful.rewriting.landing import clearly_nearer, in_plainer_words
from tactful.rewriting.leftovers import reword_notices
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.report import report
from tactful.rewriting.result import Rewrite
from tactful.rewriting.stripping import by_rule, with_formality, without_rudeness
from tactful.text.message import checked_text, reading

_MOST_PASSES = 4


@dataclass(frozen=True)
class Rewriter:
    aim: Aim
    proposers: tuple[Proposer, ...]
    alternatives: int = 0
    # As a published system does: plan even for a message that is at its goal, and cut no rudeness first.
    only_plans: bool = False
    read_all: bool = False
    progress: Callable[[float], None] | None = None  # Told the share of the message that is reworded.

    def __call__(self, text: str) -> Rewrite:
        with reading(self.read_all):
            return self.rewrite(Source(Analysis.of(checked_text(text)), self.aim.keep))

    def rewrite(self, source: Source) -> Rewrite:
        aim = self.aim_for(source)
        if notices := notices_about(source.message):
            return report(scored([Candidate.of(source)], aim), aim, notices, self.alternatives, is_read=False)
        ranked = self.ranked(source, aim, notices)
        if not self.only_plans:
            notices += reword_notices(ranked[0].candidate, aim, notices)
        return report(ranked, aim, notices, self.alternatives)

    def aim_for(self, source: Source) -> Aim:
        if self.aim.level != "meant":
            return self.aim
        return replace(self.aim, meant=Goal(self.aim.circumstance.meant(source.analysis)))

    def ranked(self, source: Source, aim: Aim, notices: list[Notice]) -> list[Scored]:
        """The versions that passed the checks, the best first. The proposers' warnings go to `notices`."""
        start = Candidate.of(source)
        wide = replace(aim, varied=bool(self.alternatives))
        rewordings = self._watched(_proposals(self._at("sentences"), source, wide, notices))
        first, *others = cheapest_for_each_sentence(start, rewordings, 1 + self.alternatives)
        best, *rest = self._settled(first, aim, notices)
        alone = replace(self, alternatives=0)
        ranked = [best, *(alone._settled(other, aim, [])[0] for other in others), *rest]
        for proposer in self._at("edges") if not aim.is_enough(first.current) else ():
            best, goal = ranked[0], aim.goal
            if goal is None or goal.is_reached(best.level) or best.level > goal.value:
                break
            additions = _proposals([proposer], best.candidate.current, aim, notices)
            ranked = gains_over(best, additions, aim, goal) + ranked
        return ranked

    def _settled(self, reworded: Candidate, aim: Aim, notices: list[Notice]) -> list[Scored]:
        """Passes are made until one changes nothing, so that a rewrite of a rewrite has nothing to do."""
        ranked = self._marked(reworded, aim, notices)
        # What was meant is read off the original, and a published system or a remote model has one try.
        again = replace(
            self, proposers=tuple(each for each in self.proposers if each.is_cheap), alternatives=0
        )
        if self.only_plans or aim.level == "meant" or not again._at("message"):
            return ranked
        before = reworded.original.message.text
        for _ in range(_MOST_PASSES):
            best = ranked[0].candidate
            if best.text == before:
                break
            rewordings = _proposals(again._at("sentences"), best.current, aim, [])
            (reworded,) = cheapest_for_each_sentence(best, rewordings)
            before, ranked[0] = best.text, again._marked(reworded, aim, [])[0]
        return ranked

    def _marked(self, reworded: Candidate, aim: Aim, notices: list[Notice]) -> list[Scored]:
        """What markers make of the reworded message."""
        start = with_formality(reworded, aim.formality)
        if aim.is_enough(reworded.current):
            return scored([start], aim)
        if aim.level in ("direct", "firm"):
            start = with_formality(by_rule(start, aim.level), aim.formality)
        ranked = self._planned(start, aim, aim.goal, notices) if aim.goal else scored([start], aim)
        if allows := aim.manner.allows:
            least = reworded if allows(reworded.edits) else Candidate.of(reworded.original)
            return [each for each in ranked if allows(each.candidate.edits)] or scored([least], aim)
        return ranked

    def _planned(self, start: Candidate, aim: Aim, goal: Goal, notices: list[Notice]) -> list[Scored]:
        """The rest of the way to the goal."""
        now = None
        if not self.only_plans:
            start = self._translatable(start, aim, goal)
            (now,) = scored([start], aim)
            is_there = aim.is_reached(goal, start.current, now.level)
            is_there = is_there and not (goal.at_least and has_bare_order(start.current))
            is_there = is_there or is_civil_enough(start.current, aim, now.level)
            if is_there and not aim.circumstance.forbidden_in(start.analysis):
                return [now]
            if aim.wants_courtesy:
                start = without_rudeness(start)
                # Beside a sting that is left, "could you please" reads as mockery.
                is_hostile = any(map(start.current.is_hostile, start.current.message.sentences))
                if is_hostile and not aim.circumstance.banned_in(start.analysis):
                    return scored([start], aim)
        proposers = self._at("message")
        ranked = nearest_first(start, _proposals(proposers, start.current, aim, notices), aim, goal)
        must_gain = aim.level == "meant" and not aim.circumstance.forbidden_in(start.analysis)
        if now and must_gain:
            ranked = clearly_nearer(now, ranked, aim, goal)
        if self.alternatives:
            # Asking for alternatives must not change the rewrite itself, nor its warnings.
            varied = _proposals(proposers, start.current, replace(aim, varied=True), [])
            others = nearest_first(start, varied, aim, goal)
            ranked = ranked[:1] + (clearly_nearer(now, others, aim, goal) if now and must_gain else others)
        if aim.formality:
            needed = ranked[: 1 + 2 * self.alternatives]
            ranked = scored([with_formality(each.candidate, aim.formality) for each in needed], aim)
        return ranked

    def _translatable(self, start: Candidate, aim: Aim, goal: Goal) -> Candidate:
        for proposer in self._at("translation") if aim.circumstance.is_translated else ():
            start = in_plainer_words(start, _proposals([proposer], start.current, aim, []), aim, goal)
        return start

    def _watched(self, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
        for proposal in proposals:
            if self.progress and proposal.sentence:
                self.progress(proposal.sentence.start / len(proposal.source.message.text))
            yield proposal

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
