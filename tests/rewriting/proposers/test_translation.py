from functools import partial

import pytest

import tactful
from tactful.channels.channel_files import load_channel
from tactful.channels.translators import open_translator
from tactful.measure.analysis import Analysis
from tactful.rewriting.aim import Aim
from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers.phrasings import PlainPhrasings
from tactful.rewriting.proposers.plain_words import surviving

BOTHER = "Sorry to bother you, but could you check this when you get a chance?"
for_spanish = partial(tactful.rewrite, channel="english-spanish")


def test_lost_phrases_give_way_to_plain_ones_and_land_nearer():
    result = for_spanish(BOTHER)
    assert (
        "bother" not in result.rewrite and "chance" not in result.rewrite and "check this" in result.rewrite
    )
    assert abs(result.after - result.target) < abs(result.before - result.target) - 0.15


def test_a_request_is_put_into_its_new_frame():
    result = for_spanish("Would you mind sending {name} the 2 forms?")
    assert result.rewrite == "Could you please send {name} the 2 forms?"


@pytest.mark.parametrize("options", [{"keep": "would you mind"}, {"avoid": "Please"}])
def test_what_the_user_keeps_or_avoids_holds(options):
    assert "please" not in for_spanish("Would you mind signing it?", **options).rewrite.lower()


def test_a_phrase_that_the_channel_keeps_stays():
    channel = {"at_risk": [], "wordings": {"asap": 0.0, "as soon as possible": 1.0}}
    text = "We need the key asap."
    assert "as soon as possible" in tactful.rewrite(text, channel=channel).rewrite
    channel["wordings"]["asap"] = 1.0
    source, aim = Source(Analysis.of(text)), Aim("meant", Circumstance(channel=load_channel(channel)))
    assert list(PlainPhrasings().propose(source, aim)) == []


@pytest.mark.needs_program("apertium")
def test_a_real_translator_needs_no_channel_and_the_plain_words_return():
    result = tactful.rewrite(BOTHER, verify=True, translator="apertium:spa")
    before, after = open_translator("apertium:spa").round_trip([BOTHER, result.rewrite])
    assert "Sad" in before and "apologies" in after and "casualidad" not in after


def test_a_wording_whose_round_trip_says_something_else_is_dropped():
    source = Source(Analysis.of("The meeting is off."))
    proposal = Proposal.rewording(source, source.message.sentences[0], "The meeting is cancelled.", "", 0.0)
    assert list(surviving([proposal], lambda texts: ["The dog needs a new bed."])) == []
    assert len(list(surviving([proposal], lambda texts: [source.message.text]))) == 1


@pytest.mark.parametrize(
    "text",
    ["The invoice for May is due on 4 June.", "Stop taking the tablets now.", "Hi Ana,\n\nThe door is open."],
)
def test_a_plain_sentence_is_not_reworded(text):
    assert for_spanish(text).rewrite == text
