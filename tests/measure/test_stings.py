"""The scorer hears tone, sentence by sentence, and says which words sting."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tactful
from tactful.measure.stings import REASONS
from tactful.models.pieces import STINGS

NEUTRAL = 0.35
SENTENCES = [
    "The invoice is wrong.",
    "You are an idiot.",
    "Thank you so much for your help!",
    "Could you please send it today?",
    "We open at nine.",
]


def marked(text):
    return [text[sting.start : sting.end] for sting in tactful.score(text).stings]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Thanks for finally getting back to me.", "finally"),
        ("It got fixed, no thanks to your team.", "thanks"),
        ("Wow, great job breaking prod on a Friday. Could you please roll it back?", "great job"),
        ("The authors clearly do not understand basic statistics.", "clearly"),
        ("You screwed up the invoice numbers.", "screwed up"),
        ("Thanks for the review 🖕", "🖕"),
        ("You are an id1ot.", "id1ot"),
    ],
)
def test_a_sting_is_marked_and_holds_the_score_down(text, word):
    assert any(word in words for words in marked(text))
    assert tactful.score(text).politeness < 0


@pytest.mark.parametrize(
    "text",
    [
        "You are not useless at all, you did great.",
        "The fan sucks air through the filter.",
        "Kill the process and restart it.",
        "The boiler has been broken since Monday.",
        "We can't offer a refund after 30 days.",
        "Pay invoice 2291 by Friday, otherwise I will stop the work and add interest.",
    ],
)
def test_harmless_harsh_words_and_bad_news_do_not_sting(text):
    assert marked(text) == []


@pytest.mark.parametrize("text", ["Send me the file.", "I want you send me the access."])
def test_blunt_is_not_hostile(text):
    score = tactful.score(text)
    assert score.politeness < 0 and score.stings == ()


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5))
def test_a_sentence_scores_the_same_wherever_it_stands(sentences):
    score = tactful.score(" ".join(sentences))
    assert [each.politeness for each in score.sentences] == [tactful.score(s).politeness for s in sentences]
    if "You are an idiot." in sentences:
        assert score.politeness <= tactful.score("You are an idiot.").politeness + 0.201


def test_the_record_has_each_sentence_and_each_sting():
    record = tactful.score("We open at nine. You are an idiot.").to_record()
    assert [set(each) for each in record["sentences"]] == [{"start", "end", "politeness", "formality"}] * 2
    (sting,) = record["stings"]
    assert (sting["kind"], sting["reason"]) == ("insult", REASONS["insult"]) and sting["start"] >= 17


def test_every_kind_has_a_reason():
    assert list(REASONS) == list(STINGS)


@pytest.mark.parametrize("text", ["", "  ", "`make test`", "Envoyez-moi le rapport avant vendredi, merci."])
def test_a_message_that_cannot_be_read_has_null_scores(text):
    record = tactful.score(text).to_record()
    assert (record["politeness"], record["formality"], record["rubric"], record["stings"]) == (
        None,
        None,
        None,
        [],
    )
    assert record["warnings"]


def test_a_sentence_longer_than_one_pass_is_read_to_its_end():
    text = "we moved the boxes and " * 80 + "you are a useless idiot."
    assert any("idiot" in words for words in marked(text))
