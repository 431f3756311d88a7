"""Who writes, who reads, and what lies between them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from tactful.channels.channel import Channel
from tactful.channels.phrasings import plain_phrases
from tactful.measure.analysis import Analysis
from tactful.measure.readers import DEFAULT_READER, Reader
from tactful.strategies.catalogue import catalogue, strategies_with
from tactful.strategies.view import View

RoundTrip = Callable[[Sequence[str]], list[str]]


@dataclass(frozen=True)
class Circumstance:
    sender: Reader = DEFAULT_READER
    receiver: Reader = DEFAULT_READER
    channel: Channel | None = None
    avoid: frozenset[str] = frozenset()
    round_trip: RoundTrip | None = None  # A real translator, to try each version on.
    # A published system knows no set phrases, and takes out what is at risk even for no gain.
    is_published: ClassVar[bool] = False

    @property
    def banned(self) -> frozenset[str]:
        """Strategies to take out. One that is only blunt is no loss, unless it is among the paper's."""
        at_risk = (catalogue()[name] for name in (self.channel.at_risk if self.channel else ()))
        return self.avoid | {
            strategy.name for strategy in at_risk if strategy.paper or strategy.tone == "courteous"
        }

    @property
    def forbidden(self) -> frozenset[str]:
        """Strategies that must go, whatever that does to the tone. One at risk goes only for a gain."""
        return self.banned if self.is_published else self.avoid

    @property
    def is_translated(self) -> bool:
        return bool(self.channel or self.round_trip)

    @property
    def wordings(self) -> Mapping[str, float]:
        return self.channel.wordings if self.channel and not self.is_published else {}

    @property
    def unreliable(self) -> frozenset[str]:
        """Strategies that a rewrite must not bring in for their courtesy."""
        unknown = self.channel.unknown if self.channel else frozenset()
        # Whoever avoids "please" does not want it moved to the front.
        pleases = strategies_with("please") if self.avoid & strategies_with("please") else frozenset()
        return self.banned | pleases | {name for name in unknown if catalogue()[name].tone == "courteous"}

    def markers(self, analysis: Analysis) -> Counter[str]:
        return Counter(finding.strategy for finding in analysis.findings)

    def banned_in(self, analysis: Analysis) -> list[str]:
        """Less those whose wording here is known to survive."""
        found = self.banned.intersection(self.markers(analysis))
        safe = {name for name, rate in self._survival_as_worded(analysis).items() if rate > 0.5}
        return sorted(found - (safe - self.avoid))

    def forbidden_in(self, analysis: Analysis) -> frozenset[str]:
        return self.forbidden and self.forbidden.intersection(self.markers(analysis))

    def levels(self, analyses: Sequence[Analysis]) -> list[float]:
        """What the receiver perceives: predicted, or read off a real round trip."""
        if self.round_trip is None:
            return [self.expected(analysis) for analysis in analyses]
        returned = self.round_trip([analysis.message.text for analysis in analyses])
        return [self.heard(Analysis.of(text)) for text in returned]

    def meant(self, analysis: Analysis) -> float:
        return self._perceived(self.sender, analysis)

    def heard(self, analysis: Analysis) -> float:
        """What the receiver makes of a text that has already come through the channel."""
        return self._perceived(self.receiver, analysis)

    def expected(self, analysis: Analysis) -> float:
        """What the receiver will make of a text, on average, once the channel has had it."""
        present = sorted(self.markers(analysis)) if self.channel else []
        worded = self._survival_as_worded(analysis)
        return self.heard(analysis) - sum(
            self.receiver.weight(name) * (1 - max(self.survival(name), worded.get(name, 0.0)))
            for name in present
        )

    def _survival_as_worded(self, analysis: Analysis) -> dict[str, float]:
        """A channel may lose most apologies, and still keep "my apologies"."""
        rates: dict[str, float] = {}
        for use in plain_phrases(View(analysis.message)) if self.wordings else ():
            for name in (f.strategy for f in analysis.findings if f.first < use.stop and use.first < f.stop):
                rates[name] = max(rates.get(name, 0.0), self.wordings.get(use.wording, 0.0))
        return rates

    def weights(self) -> dict[str, float]:
        return {name: self.receiver.weight(name) * self.survival(name) for name in catalogue()}

    def _perceived(self, reader: Reader, analysis: Analysis) -> float:
        return reader.perceive(set(self.markers(analysis)), 0.0 if reader.linear else analysis.politeness)

    def survival(self, strategy: str) -> float:
        if self.channel is None:
            return 1.0
        return self.channel.survival.get(strategy, float(strategy not in self.channel.at_risk))
