from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.channels.channel_files import load_channel
from tactful.channels.fitting import MIN_MESSAGES, RoundTrip, fit_channel, probes
from tactful.datasets.paraphrase import experiment_a
from tactful.strategies.catalogue import catalogue
from tactful.strategies.detector import strategies_in

KEPT = RoundTrip("Could you sign it?", "Would you sign it?")
LOST = RoundTrip("Could you sign it?", "Can you sign it?")


def test_the_probes_cover_every_strategy():
    counts = Counter(strategy for probe in probes() for strategy in strategies_in(probe))
    assert {name: counts[name] for name in catalogue() if counts[name] < 12} == {}
    assert len(set(probes())) == len(probes())


@pytest.mark.parametrize(
    ("kept", "lost", "at_risk"), [(2, 3, True), (3, 3, False), (5, 0, False), (0, 5, True)]
)
def test_at_risk_means_lost_in_the_majority(kept, lost, at_risk):
    channel = fit_channel([KEPT] * kept + [LOST] * lost, "c", "Pairs")
    assert channel.survival == {"Subjunctive": kept / (kept + lost)}
    assert channel.at_risk == ({"Subjunctive"} if at_risk else set())
    assert (channel.counts["Subjunctive"], channel.counts["Indicative"]) == (kept + lost, 0)


def test_too_few_examples_is_unknown():
    channel = fit_channel([KEPT] * (MIN_MESSAGES - 1), "c", "Pairs")
    assert channel.unknown == set(catalogue()) and not channel.survival and not channel.at_risk


@given(st.lists(st.builds(RoundTrip, *[st.sampled_from(probes()[:6])] * 2), max_size=12))
def test_each_strategy_has_a_rate_or_is_unknown_in_any_order(trips):
    channel = fit_channel(trips, "c", "Pairs")
    assert sorted([*channel.survival, *channel.unknown]) == sorted(catalogue())
    assert channel.at_risk == {name for name, rate in channel.survival.items() if rate < 0.5}
    assert channel == fit_channel(trips[::-1], "c", "Pairs")


@pytest.mark.needs_data
def test_the_papers_back_translations_give_its_four_strategies():
    channel = fit_channel((RoundTrip(m.text, m.back_translation) for m in experiment_a()), "c", "Pairs")
    assert channel.at_risk >= load_channel("english-chinese").at_risk
    assert channel.survival["Gratitude"] > 0.8
