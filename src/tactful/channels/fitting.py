"""Measures which strategies and set phrases survive a round trip."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tactful.channels.channel import Channel
from tactful.channels.phrasings import plain_phrases, set_phrases
from tactful.strategies.catalogue import catalogue
from tactful.strategies.detector import strategies_in
from tactful.strategies.view import View
from tactful.text.message import Message

MIN_MESSAGES = 5  # A strategy seen in fewer is unknown.
_MIN_USES = 3  # A wording varies less than a strategy does.


@dataclass(frozen=True)
class RoundTrip:
    text: str
    back_translation: str


def probes() -> list[str]:
    """The project's own messages, which use every strategy."""
    lines = Path(__file__).with_name("probes.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def fit_channel(
    trips: Iterable[RoundTrip], name: str, source: str, phrases: Sequence[RoundTrip] = ()
) -> Channel:
    """A strategy survives a trip if it is found again anywhere in what came back.

    The trips in `phrases` were picked for their set phrases, and would skew the strategies' rates.
    """
    trips = list(trips)
    sent: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    total = len(trips)
    for trip in trips:
        used = strategies_in(trip.text)
        sent.update(used)
        kept.update(used & strategies_in(trip.back_translation))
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
        wordings=_wording_survival([*trips, *phrases]),
    )


def _wording_survival(trips: Iterable[RoundTrip]) -> dict[str, float]:
    sent: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    for trip in trips:
        view = View(Message.parse(trip.text))
        uses = {use.wording: use.phrasing for use in (*set_phrases(view), *plain_phrases(view))}
        sent.update(uses.keys())
        kept.update(
            wording for wording, phrasing in uses.items() if phrasing.came_back(trip.back_translation)
        )
    return {each: round(kept[each] / sent[each], 4) for each in sorted(sent) if sent[each] >= _MIN_USES}
