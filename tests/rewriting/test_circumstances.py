import json
from functools import partial

import pytest

import tactful
from tactful.channels.translators import open_translator
from tactful.strategies.detector import strategies_in

REQUEST = "Could you please proofread this article?"
by_markers = partial(tactful.rewrite, engine="edits")


@pytest.fixture
def reader_file(tmp_path):
    def write(name, **weights):
        path = tmp_path / f"{name}.json"
        path.write_text(json.dumps({"coefs": weights, "intercept": 0.1}))
        return path

    return write


def gaps(result):
    return abs(result.before - result.target), abs(result.after - result.target)


@pytest.mark.parametrize("preset", [None, "paper"])
def test_what_a_channel_loses_is_said_another_way(preset):
    result = by_markers(REQUEST, channel="english-chinese", preset=preset)
    before, after = gaps(result)
    assert after < before / 2
    assert strategies_in(result.rewrite).isdisjoint({"Subjunctive", "Please"})
    assert "proofread this article" in result.rewrite


def test_lost_rudeness_is_not_made_up_for_with_other_rudeness():
    result = by_markers("Where the hell did I say that?", channel="english-chinese")
    assert (strategies_in(result.rewrite) - strategies_in(result.text)).isdisjoint(
        {"Swearing", "Insult", "Shouting", "Condescension", "Sarcasm"}
    )


def test_a_receiver_who_ignores_please_gets_what_they_do_notice(reader_file):
    sender = reader_file("me", Subjunctive=0.4, Please=0.6)
    receiver = reader_file("manager", Subjunctive=0.4, Gratitude=0.6)
    result = by_markers(REQUEST, sender=sender, receiver=receiver)
    assert (result.target, result.before, result.after, result.status) == (1.1, 0.5, 1.1, "reached")
    assert "Gratitude" in strategies_in(result.rewrite)


def test_readers_who_agree_need_no_edits():
    assert by_markers(REQUEST, sender="generous", receiver="generous").status == "unchanged"


def test_avoided_strategies_go_and_stay_out():
    assert "Please" not in strategies_in(by_markers(REQUEST, avoid="please").rewrite)
    result = by_markers("Send me the report.", "very-polite", avoid="Gratitude,Subjunctive")
    assert result.edits and strategies_in(result.rewrite).isdisjoint({"Gratitude", "Subjunctive"})


def test_a_marker_that_carries_meaning_is_kept_with_a_warning():
    result = by_markers("Thanks for the map.", avoid="Gratitude")
    assert result.rewrite == result.text
    assert "kept-strategy" in [warning.code for warning in result.warnings]


def test_an_infeasible_plan_relaxes_a_constraint_and_warns():
    result = by_markers("Could you check it? Can you fix it?", channel="english-chinese", preset="paper")
    assert "Subjunctive" not in strategies_in(result.rewrite)
    assert any("Subjunctive/Indicative" in warning.message for warning in result.warnings)


def test_survival_rates_discount_a_strategy(tmp_path, reader_file):
    channel = tmp_path / "channel.json"
    channel.write_text(json.dumps({"at_risk": [], "strategies": {"Please": {"survival": 0.75, "count": 20}}}))
    reader = reader_file("reader", Please=0.8)
    assert by_markers(REQUEST, sender=reader, receiver=reader, channel=channel).before == pytest.approx(0.7)


@pytest.mark.needs_program("apertium")
def test_verify_reports_what_really_came_back():
    result = by_markers(REQUEST, channel="english-spanish", verify=True, translator="apertium:spa")
    (returned,) = open_translator("apertium:spa").round_trip([result.rewrite])
    assert result.after == tactful.score(returned).politeness
    before, after = gaps(result)
    assert after <= before
