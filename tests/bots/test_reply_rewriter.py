import itertools
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tactful
from tactful.bots.domain_files import load_domain
from tactful.text.edits import apply_edits

SHOP = load_domain(Path(__file__).parents[1] / "data/shop.json")
EARLIER = ["The shop is on the second floor."]


def said(text, history=EARLIER, **options):
    return tactful.rewrite(text, domain=SHOP, history=history, **options).rewrite


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("We don't have that jacket in XL.", "I'm so sorry, we don't have that jacket in XL."),
        ("How about the grey jacket?", "Of course! How about the grey jacket?"),
        ("Take a look at these three options.", "Of course! Take a look at these three options."),
        ("Which jacket do you mean?", "Could you please tell me which jacket you mean?"),
        (
            "Order the jacket by noon for {delivery_day}.",
            "Please order the jacket by noon for {delivery_day}.",
        ),
        ("i can't find that order .", "i'm so sorry , i can't find that order ."),
    ],
)
def test_a_phrase_goes_where_it_fits(reply, expected):
    assert said(reply) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "Sorry, we don't have that jacket in XL.",
        "Sure thing, I'll add it to your cart.",
        "Thank you for waiting. The jacket costs $59.99.",
        "Could you please tell me your size?",
    ],
)
def test_a_polite_reply_stays(reply):
    result = tactful.rewrite(reply, domain=SHOP, history=[])
    assert (result.rewrite, result.status, result.warnings) == (reply, "unchanged", ())


@pytest.mark.parametrize(
    "reply",
    [
        "There are no delays on your line.",
        "We don't have any fees for returns.",
        "I can't find any problems with your account.",
        "The jacket costs $59.99.",
        "Tell me your order number.",
        "Your payment is overdue.",
    ],
)
def test_no_thanks_apology_or_cheer_without_cause(reply):
    rewritten = said(reply, to="very-polite")
    assert not {"Gratitude", "Apology", "Greeting"} & set(tactful.score(rewritten).strategies)
    assert "Of course" not in rewritten


def test_a_greeting_needs_the_start_of_a_conversation():
    reply = "The jacket costs $59.99."
    assert said(reply, history=[]).startswith("Hello! ")
    assert "Hello" not in said(reply) + said(reply, history=None)


def test_assent_cannot_be_taken_for_a_yes():
    reply = "It comes in S and M."
    assert said(reply, prompt="What sizes does it come in?").startswith("Of course!")
    assert "Of course" not in said(reply, prompt="Does it come in XL?") + said(reply)


def test_an_answer_to_the_bots_question_is_thanked():
    assert said("It costs $20.", history=["Which one do you mean?"]).startswith("Thank you! ")


def test_having_no_answer_is_not_thanked():
    reply = "A bank statement will do as proof."
    turn = {"history": ["Please send the receipt."], "prompt": "I lost the receipt"}
    assert "hank" not in tactful.rewrite(reply, domain=SHOP, **turn).rewrite


def test_a_tip_on_what_to_choose_gets_no_please():
    assert "lease" not in tactful.rewrite("Go for the linen suit.", domain=SHOP, history=EARLIER).rewrite


def test_no_phrase_comes_twice_running():
    history = list(EARLIER)
    for colour in ("red", "blue", "green", "grey", "black", "white"):
        history.append(said(f"We don't have it in {colour}.", history))
    for phrase in ("so sorry", "anything else", "afraid"):
        uses = [phrase in reply for reply in history]
        assert not any(a and b for a, b in itertools.pairwise(uses))
    assert sum("so sorry" in reply for reply in history) == 2


def test_a_marker_inside_a_product_name_is_no_marker():
    assert (
        said("We don't have Damn Good Denim in XL.") == "I'm so sorry, we don't have Damn Good Denim in XL."
    )
    assert said("We don't have the Thank You Card.").startswith("I'm so sorry")


def test_a_flat_ok_makes_way_for_the_shops_own_opening():
    result = tactful.rewrite("Ok, I'll update your address.", domain={"phrases": ["My pleasure!"]})
    assert result.rewrite == "My pleasure, I'll update your address."


def test_courtesy_is_not_pasted_on_abuse():
    result = tactful.rewrite(
        "We don't have it, and you are an idiot.", domain=SHOP, history=[], engine="edits"
    )
    assert "sorry" not in result.rewrite and "Hello" not in result.rewrite


def test_direct_and_avoid_hold_with_a_domain():
    assert said("How about the grey jacket?", to="direct") == "How about the grey jacket?"
    assert "sorry" not in said("We don't have that jacket.", to="polite", avoid="Apology")


PARTS = [
    "Ok,",
    "I'll add",
    "We don't have",
    "Jackets",
    "the XL jacket",
    "$59.99",
    "{name}",
    "Which one?",
    ".",
]


@given(st.lists(st.sampled_from([*PARTS, "\n", "**", "🎉", "- "]), max_size=7).map(" ".join), st.booleans())
def test_terms_prices_and_placeholders_survive(text, opens):
    result = tactful.rewrite(text, "very-polite", domain=SHOP, history=[] if opens else EARLIER)
    assert apply_edits(text, result.edits) == result.rewrite
    for part in ("Jackets", "XL jacket", "$59.99", "{name}"):
        assert result.rewrite.count(part) == text.count(part)
