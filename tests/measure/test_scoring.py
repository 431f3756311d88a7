from dataclasses import astuple
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tactful


def politeness(text):
    return tactful.score(text).politeness


def test_the_levels_come_out_in_order():
    ladder = [
        "You are a moron.",
        "Fix the login page.",
        "Please fix the login page.",
        "Could you please fix the login page?",
        "Hi, could you please fix the login page? Thank you!",
    ]
    scores = [politeness(text) for text in ladder]
    assert scores == sorted(scores)
    assert scores[3] >= 0.8 and scores[4] >= 1.2


def test_a_plain_please_is_about_neutral():
    tasks = ["fix the login page", "call me back", "book a room", "sign the form", "water the plants"]
    assert fmean(politeness(f"Please {task}.") for task in tasks) == pytest.approx(0.35, abs=0.15)


@pytest.mark.parametrize(
    "text", ["SEND IT NOW!!!", "You are a moron.", "Could you please, for once in your life, do your job?"]
)
def test_rudeness_scores_well_below_neutral(text):
    assert politeness(text) < -0.4


def test_a_support_apology_is_polite():
    assert politeness("We apologize for the delay with your order.") > 0.6


def test_quoted_mail_is_not_the_writers_tone():
    assert politeness("No.\n\n> Hi, could you please approve it? Thanks so much!") == politeness("No.")


def test_a_message_scores_the_same_alone_and_among_others():
    texts = ["Send it.", "Thanks so much for your help with the report!", "why", "The lift is closed. " * 30]
    assert list(tactful.score_many(texts)) == [tactful.score(text) for text in texts]


def test_the_end_of_a_long_message_counts():
    facts = "The lift in the east wing is closed for repairs this week. " * 60
    assert politeness(facts + "You are all useless idiots.") < politeness(facts) - 0.1


def test_formality_is_given_for_each_sentence():
    score = tactful.score("The committee will review all applications received by 1 March. lol ya idk dude")
    formal, casual = (sentence.formality for sentence in score.sentences)
    assert formal > 0.5 and casual < -1
    assert casual < score.formality < formal


def test_tokenisation_is_no_cue():
    typed, tokenised = "I don't think it's done (yet), is it?", "I do n't think it 's done ( yet ) , is it ?"
    assert tactful.score(typed).formality == tactful.score(tokenised).formality


def test_the_papers_paris_messages_come_out_in_order():
    messages = [
        "paris next month. flights hotels?",
        "Hi, I'm looking to plan a trip to Paris next month. Can you help me find good flight and hotel "
        "options?",
        "Good afternoon! I'm planning a vacation to Paris in the coming month and would appreciate your help "
        "finding the best deals on both flights and accommodations. Thank you!",
    ]
    rubrics = [tactful.score(text).rubric for text in messages]
    for scale in ("politeness", "diversity"):
        scores = [getattr(rubric, scale) for rubric in rubrics]
        assert scores == sorted(scores), scale
    # The last two are both flawless.
    assert rubrics[0].fluency < 3.5 and min(rubrics[1].fluency, rubrics[2].fluency) > 4.5


@given(st.text(max_size=40) | st.text(st.characters(), max_size=8))
def test_any_text_scores_within_the_scales_or_says_why_it_has_no_score(text):
    score = tactful.score(text)
    if score.warnings:
        assert (score.politeness, score.formality, score.rubric, score.sentences) == (None, None, None, ())
        return
    assert all(-3 <= sentence.politeness <= 3 for sentence in score.sentences)
    assert -3 <= score.politeness <= 3 and -3 <= score.formality <= 3
    assert all(1 <= value <= 5 for value in astuple(score.rubric))


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("", ["no-text"]),
        ("`code` 🎉", ["no-text"]),
        ("Envíame el informe antes de las cinco, por favor.", ["not-english"]),
        ("Schick mir bitte den Bericht.", ["not-english"]),
        ("请把报告发给我", ["not-english"]),
        ("We met Zoë and Søren at the café.", []),
        ("cant login pasword reset not workng", []),
    ],
)
def test_warnings(text, codes):
    assert [warning.code for warning in tactful.score(text).warnings] == codes
