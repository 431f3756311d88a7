import random
import re

import pytest

from tactful.restyling import build_restyler
from tactful.restyling.habits import habits
from tactful.restyling.spelling import mended, singular

PARIS = (
    "Hi, I'm looking to plan a trip to Paris next month. Can you help me find good flight and hotel options?"
)


def versions(style, text, steps=1, copies=8, **options):
    restyler = build_restyler(style, steps, **options)
    return [restyler(text, copy).rewrite for copy in range(copies)]


def test_the_papers_example():
    assert set(versions("minimal", PARIS, steps=2)) == {"trip paris next month. flights hotels?"}


@pytest.mark.parametrize(
    ("text", "terse"),
    [
        ("Hello, could you please cancel my order? Thank you!", "cancel order?"),
        ("Transfer $50 from savings to checking, please.", "transfer $50 from savings to checking"),
        ("No, cancel it.", "no, cancel it"),
        ("No I need it to be decaf.", "no, need it decaf"),
        ("Do I need a visa for Peru?", "need visa peru?"),
        ("My card isn't working.", "card not working"),
        ("Please turn the heating on.", "turn heating on"),
        ("Is my Bank of America card accepted in the US?", "bank of america card accepted US?"),
        ("is the shop open", "shop open?"),
        ("The rate is bad.Fix the app.", "rate bad. fix app"),
        ("Please send **the invoice** to {name}.", "send **invoice** to {name}"),
        ("Hi,\n\nplease reset the router.", "reset router"),
    ],
)
def test_minimal(text, terse):
    assert build_restyler("minimal")(text).rewrite == terse


@pytest.mark.parametrize(
    ("text", "word"),
    [("Thank you so much!", "th"), ("Hello!", "h"), ("Who are you?", "who"), ("Sorry.", "s")],
)
def test_a_courtesy_that_is_the_whole_message_stays(text, word):
    assert all(each.startswith(word) for each in versions("minimal", text, steps=2))


def test_shorthand_and_typos_come_at_the_learned_rates():
    known, chance = habits(), random.Random(0)
    drawn = [known.shortened("you", chance, 1) for _ in range(20_000)]
    assert drawn.count("u") / len(drawn) == pytest.approx(known.shorthand["you"]["u"], rel=0.15)
    typed = versions("minimal", "Where is the nearest branch?", copies=300)
    slips = sum(not each.startswith("where ") for each in typed)
    assert 0.5 < slips / (300 * 3 * known.typo) < 1.5
    assert all("nearest branch" in each for each in typed)


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("card not working", r"[Mm]y card is not working\. .*(help|look into)"),
        ("order status", r"(tell me|know) the order status"),
        ("where my order", r"tell me where my order is\?"),
        ("cancel order", r"(please|you|to|could) cancel my order[?.]"),
        ("need refund asap", r"I need a refund as soon as possible\."),
        ("forgot password", r"I forgot my password\."),
        ("how to chnage my pasword", r"how I can change my password\?"),
        ("can u send the reciept to london", r"send the receipt to London"),
    ],
)
def test_rules_make_whole_courteous_sentences(text, pattern):
    for version in versions("enriched", text, engine="edits"):
        assert re.search(pattern, version), version
        assert version[0].isupper()
        assert version.count("please") < 2


@pytest.mark.parametrize(
    ("text", "full"),
    [
        ("hi", "Hello."),
        ("yes", "Yes."),
        ("stockholm", "Stockholm."),
        ("i love this shop", "I love this shop."),
        ("how are you", "How are you?"),
        ("you are a useless idiot", "You are a useless idiot."),
    ],
)
def test_enriched_does_not_pad_what_asks_for_nothing(text, full):
    assert set(versions("enriched", text, steps=2)) == {full}


@pytest.mark.parametrize("engine", ["reword", "edits"])
@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("ya thats right", r"^Yes, that is (right|correct)\.$"),
        ("see ya later", r"[Ss]ee you later"),
        ("how come?", r"^(How come|Why( is that)?)\?"),
        ("what did i spend yesterday?", r"(I spent|did I spend) yesterday\?"),
        ("I would like to return the boots\nthat I bought in May.", r"boots\s(that )?I \w+ in May\."),
    ],
)
def test_enriched_keeps_the_intent_in_correct_english(text, pattern, engine):
    for version in versions("enriched", text, copies=3, engine=engine):
        assert re.search(pattern, version), version


@pytest.mark.parametrize("style", ["minimal", "enriched"])
def test_a_kept_term_stays_as_typed(style):
    for version in versions(style, "i want The One for u", steps=2, keep=["The One for u"]):
        assert "The One for u" in version


def test_spelling_mends_slips_and_spares_strange_words():
    slips = {"matress": "mattress", "recieved": "received", "accuont": "account", "transfered": "transferred"}
    assert {slip: mended(slip) for slip in slips} == slips
    assert not any(
        map(mended, ["creatine", "venmo", "whey", "ergo", "colour", "cheque", "unblocked", "lyft"])
    )


def test_only_plain_plurals_lose_their_ending():
    nouns = ["pillows", "currencies", "boxes", "status", "news", "savings", "card"]
    assert list(map(singular, nouns)) == ["pillow", "currency", "box", "status", "news", "savings", "card"]
