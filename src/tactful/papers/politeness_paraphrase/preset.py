"""`--preset paper`: detects, plans and edits as Fu et al. do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tactful.measure.analysis import Analysis
from tactful.papers.politeness_paraphrase.offers import paper_offers
from tactful.rewriting.aim import Aim, Goal
from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.source import Source
from tactful.rewriting.plugins import Preset
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.rewriting.proposers.markers.problem import Option, Problem
from tactful.strategies.literal import detect_literally


class PaperCircumstance(Circumstance):
    """Word lists taken literally, and a channel that either keeps a strategy or loses it."""

    is_published = True

    def markers(self, analysis: Analysis) -> Counter[str]:
        return Counter(finding.strategy for finding in detect_literally(analysis.message))

    def survival(self, strategy: str) -> float:
        return float(self.channel is None or strategy not in self.channel.at_risk)


@dataclass(frozen=True)
class PaperPlanner(MarkerPlanner):
    """It always carries out a plan, and may stack markers or add swearing to do so."""

    constrained: bool = True  # The paper also tries its baselines with no constraints.
    waives = frozenset({"doubled_markers", "added_rudeness"})

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal]:
        return self.planned(source, aim)

    def problem(self, source: Source, aim: Aim, goal: Goal) -> Problem:
        return replace(super().problem(source, aim, goal), paper_constraints=self.constrained)

    def options(self, source: Source, aim: Aim, goal: Goal) -> tuple[tuple[Option, ...], ...]:
        return paper_offers(source)


PRESET = Preset(PaperPlanner, PaperCircumstance, reader="average", engine="edits", only_plans=True)
