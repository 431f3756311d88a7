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
_SURELY_LOST = 0.25  # The most that such a strategy survives. Real messages fare better than the probes.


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
        """Strategies that are avoided or at risk."""
        return self.avoid | set(filter(_can_be_lost, self.channel.at_risk if self.channel else ()))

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

    def after_sure_losses(self, analyses: Sequence[Analysis]) -> list[float]:
        """A cautious `levels`: each text as it was sent, less the strategies that do not come through.

        Making up for one that may yet arrive overshoots. And the encoder takes a round trip's broken
        English for brusque, which no added thanks mends.
        """
        if self.round_trip:
            returned = self.round_trip([analysis.message.text for analysis in analyses])
            kept = [Analysis.of(text).strategies for text in returned]
        else:
            kept = [
                frozenset(name for name, rate in self._chances(each).items() if rate > _SURELY_LOST)
                for each in analyses
            ]
        return [
            self.heard(sent)
            - sum(map(self.receiver.weight, filter(_can_be_lost, sorted(sent.strategies - own))))
            for sent, own in zip(analyses, kept, strict=True)
        ]

    def meant(self, analysis: Analysis) -> float:
        return self._perceived(self.sender, analysis)

    def heard(self, analysis: Analysis) -> float:
        """What the receiver makes of a text that has already come through the channel."""
        return self._perceived(self.receiver, analysis)

    def expected(self, analysis: Analysis) -> float:
        """What the receiver will make of a text, on average, once the channel has had it."""
        chances = self._chances(analysis) if self.channel else {}
        return self.heard(analysis) - sum(self.receiver.weight(name) * (1 - p) for name, p in chances.items())

    def _chances(self, analysis: Analysis) -> dict[str, float]:
        """Each strategy present, and its chance of coming through."""
        worded = self._survival_as_worded(analysis)
        return {
            name: max(self.survival(name), worded.get(name, 0.0)) for name in sorted(self.markers(analysis))
        }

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
        if self.channel is None or not _can_be_lost(strategy):
            return 1.0
        return self.channel.survival.get(strategy, float(strategy not in self.channel.at_risk))


def _can_be_lost(name: str) -> bool:
    """Courtesies and the paper's markers. A garbled order is no kinder for escaping the detector."""
    strategy = catalogue()[name]
    return bool(strategy.paper) or strategy.tone == "courteous"
