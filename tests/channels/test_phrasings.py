import pytest

from tactful.channels.channel_files import load_channel, save_channel
from tactful.channels.fitting import RoundTrip, fit_channel
from tactful.channels.phrasings import phrasings, set_phrases
from tactful.channels.report import channel_report
from tactful.errors import TactfulError
from tactful.strategies.view import View
from tactful.text.message import Message


def test_the_probes_measure_every_wording():
    wordings = {wording for each in phrasings() for wording in (each.name, *each.plain)}
    assert load_channel("english-spanish").wordings.keys() == wordings


@pytest.mark.parametrize(
    "text",
    [
        "Sorry for your loss.",
        "Sorry about the delay to your flight.",
        "I feel free to speak here.",
        "When you get a chance to score, shoot.",
        "I'm afraid of dogs.",
        "There is no problem with the lift.",
        "Would you like tea?",
        "She did a great job.",
        "What does BTW mean?",
        "Run `asap` now.",
    ],
)
def test_the_same_words_in_another_sense_are_no_set_phrase(text):
    assert set_phrases(View(Message.parse(text))) == []


def test_a_wording_survives_in_any_of_its_forms_and_shorthand_only_if_translated(tmp_path):
    trips = [
        RoundTrip("Sorry for the delay.", "Sad for the delay."),
        RoundTrip("My apologies for the delay.", "Sorry for the delay."),
        RoundTrip("Send it asap.", "Send it asap."),
        RoundTrip("FYI, it rains.", "For your information, it rains."),
    ]
    channel = fit_channel(trips * 3 + [RoundTrip("No rush.", "Any haste.")], "c", "Pairs")
    assert channel.wordings == {"sorry for": 0, "my apologies for": 1, "asap": 0, "fyi": 1}
    assert channel_report(channel).endswith("Wordings at risk: asap; sorry for")
    save_channel(channel, tmp_path / "c.json")
    assert load_channel(tmp_path / "c.json").wordings == channel.wordings


@pytest.mark.parametrize("wordings", [["asap"], {"asap": 2}, {"asap": "low"}, {"asap": True}])
def test_bad_wordings_are_refused(wordings):
    with pytest.raises(TactfulError, match="from 0 to 1"):
        load_channel({"at_risk": [], "wordings": wordings})
