"""Measures which strategies survive a round trip."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tactful.channels.channel import Channel
from tactful.strategies.catalogue import catalogue
from tactful.strategies.detector import strategies_in

MIN_MESSAGES = 5  # A strategy seen in fewer is unknown.


@dataclass(frozen=True)
class RoundTrip:
    text: str
    back_translation: str


def probes() -> list[str]:
    """The project's own messages, which use every strategy."""
    lines = Path(__file__).with_name("probes.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def fit_channel(trips: Iterable[RoundTrip], name: str, source: str) -> Channel:
    """A strategy survives a trip if it is found again anywhere in what came back."""
    sent: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    total = 0
    for trip in trips:
        used = strategies_in(trip.text)
        sent.update(used)
        kept.update(used & strategies_in(trip.back_translation))
        total += 1
    survival = {
        strategy: round(kept[strategy] / sent[strategy], 4)
        for strategy in catalogue()
        if sent[strategy] >= MIN_MESSAGES
    }
    return Channel(
        name,
        survival,
        at_risk=frozenset(strategy for strategy in survival if 2 * kept[strategy] < sent[strategy]),
        unknown=frozenset(catalogue().keys() - survival.keys()),
        counts={strategy: sent[strategy] for strategy in catalogue()},
        description=f"{source}; {total:,} message{'' if total == 1 else 's'}",
    )
