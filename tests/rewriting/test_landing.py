import pytest

import tactful
from tactful.measure.reader_files import load_reader
from tactful.strategies.detector import strategies_in

FILLERS = {
    "Actually",
    "Adverb.Just",
    "Affirmation",
    "By.The.Way",
    "Conj.Start",
    "Filler",
    "For.Me",
    "For.You",
}
READERS = ["generous", "hard-to-charm", "dislikes-please", "please-and-thanks", "prefers-asking"]
CIRCUMSTANCES = [
    *({"receiver": name} for name in READERS),
    {"channel": "english-chinese"},
    {"channel": "english-spanish"},
]
MESSAGES = [
    "Thanks for your help!",
    "Where is the report?",
    "Could you please send me the report?",
    "Sorry to bother you, but could you check this when you get a chance?",
]


def codes(result):
    return [warning.code for warning in result.warnings]


@pytest.mark.parametrize("options", CIRCUMSTANCES, ids=str)
@pytest.mark.parametrize("text", MESSAGES)
def test_a_rewrite_lands_clearly_nearer_or_there_is_none(text, options):
    result = tactful.rewrite(text, engine="edits", alternatives=2, **options)
    assert ("no-gain" in codes(result)) == (result.rewrite == text)
    for version in (each for each in (result, *result.alternatives) if each.edits):
        assert abs(version.after - result.target) < abs(result.before - result.target) - 0.148
        assert (strategies_in(version.rewrite) - strategies_in(text)).isdisjoint(FILLERS)


def test_a_thanks_that_nothing_improves_stays_and_says_how_it_will_sound():
    assert load_reader("generous").perceive({"Gratitude"}, 0) > 0.15
    result = tactful.rewrite("Thanks for your help!", receiver="generous")
    assert result.rewrite == result.text and result.ready
    assert "more polite than you meant" in result.warnings[0].message


@pytest.mark.parametrize("options", CIRCUMSTANCES, ids=str)
def test_an_insult_is_never_passed_over(options):
    result = tactful.rewrite("You are an idiot. Fix it.", **options)
    assert "idiot" not in result.rewrite or ("reword" in codes(result) and not result.ready)


@pytest.mark.parametrize(("survival", "is_edited"), [(0.1, True), (0.4, False)])
def test_only_a_sure_loss_is_made_up_for(survival, is_edited):
    reader = {"coefs": {"Subjunctive": 0.8, "Gratitude": 0.6}, "intercept": 0}
    channel = {"at_risk": ["Subjunctive"], "strategies": {"Subjunctive": {"survival": survival}}}
    result = tactful.rewrite(
        "Could you sign it?", receiver=reader, sender=reader, channel=channel, engine="edits"
    )
    assert bool(result.edits) == is_edited


def test_an_order_is_no_kinder_for_being_garbled():
    result = tactful.rewrite("Compare the two.", channel={"at_risk": ["Command"]}, engine="edits")
    assert result.before == result.target and not result.edits


def test_a_courtesy_is_not_cut_for_being_at_risk():
    channel = {"at_risk": ["Indirect", "Apology"]}
    result = tactful.rewrite("Sorry, I missed it. Please sign it. No rush!", channel=channel, engine="edits")
    assert "Sorry" in result.rewrite and "No rush" in result.rewrite


def test_the_papers_preset_knows_no_set_phrases_and_always_plans():
    result = tactful.rewrite(
        "Sorry for the delay.", channel="english-spanish", preset="paper", engine="reword"
    )
    assert "apologies" not in result.rewrite and "no-gain" not in codes(result)
