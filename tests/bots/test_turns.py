from pathlib import Path

import pytest

import tactful
from tactful.bots.domain_files import load_domain

SHOP = load_domain(Path(__file__).parents[1] / "data/shop.json")
BANK = load_domain({"phrases": ["I'm afraid", "Happy to help!"], "terms": ["flight"]})


def said(text, domain=SHOP, history=("The shop is on the second floor.",), **options):
    return tactful.rewrite(text, domain=domain, history=history, **options).rewrite


@pytest.mark.parametrize(
    "reply",
    [
        "You have no debt with us.",
        "We didn't find any unauthorized transactions.",
        "We don't sell your data.",
        "We don't do hidden fees.",
        "We don't take a commission.",
        "We don't make you wait.",
        "There are no known side effects.",
        "Your card isn't blocked.",
        "Your subscription has been cancelled.",
    ],
)
def test_welcome_news_is_not_regretted(reply):
    assert said(reply) == reply


@pytest.mark.parametrize(
    "reply",
    [
        "Your flight has been cancelled.",
        "Hotels are not covered.",
        "No upgrades are available.",
        "Your refund was refused.",
        "We can't raise your limit.",
    ],
)
def test_bad_news_of_any_trade_is_softened(reply):
    assert said(reply).startswith("I'm so sorry, ")


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("What happens if I wait?", "Chocolate is toxic to dogs."),
        ("My cat passed away, please stop her food", "I've removed the subscription."),
        ("This is useless", "I'll update your address."),
        ("Where is my order?", "Your order is stuck at the depot."),
        ("Can I get a loan without a job?", "Applicants need a steady income."),
        ("Can you refund it?", "Refunds are decided by the merchant."),
    ],
)
def test_no_cheer_or_seeming_yes_where_it_would_hurt(prompt, reply):
    assert said(reply, prompt=prompt).lower().removeprefix("i'm afraid ").startswith(reply.lower())


def test_a_conversation_stays_sober_after_grave_news():
    bot = tactful.wrap_bot(lambda chat, message: "How about the 14:05?", domain=SHOP, group="chat")
    bot("a", "I need a flight for my mother's funeral")
    bot("b", "I need a flight")
    assert {bot("a", "Another one") for _ in range(4)} == {"How about the 14:05?"}
    assert {bot("b", "Another one") for _ in range(4)} != {"How about the 14:05?"}


def test_bad_news_is_softened_when_the_shops_own_apology_cannot_serve():
    assert said("Flight 12 has been cancelled.", BANK) == "I'm sorry. Flight 12 has been cancelled."
    assert said("We don't fly there.", BANK).startswith("I'm afraid we")
    assert "afraid" not in said("Insufficient funds.", BANK)
    again = said("Hotels are not covered.", history=["I'm so sorry, we can't do that."])
    assert again.startswith(("I'm sorry, ", "Unfortunately, "))


def test_a_bot_neither_doubts_nor_begs():
    assert "I think" not in said("That PIN is wrong. Try again.")
    assert said("Check in by 12:00.") == "Please check in by 12:00."


def test_a_placeholder_does_not_make_a_phrase_lower_case():
    assert said("{name}, your bill is £42.", BANK) == "Happy to help! {name}, your bill is £42."


@pytest.mark.parametrize("reply", ["The doctor isn't taking new patients.", "We don't support that browser."])
def test_a_refusal_gets_a_regret_with_no_domain(reply):
    rewritten = tactful.rewrite(reply, history=[]).rewrite
    assert {"Apology", "Regret"} & set(tactful.score(rewritten).strategies)
    assert rewritten.endswith(reply[1:])


@pytest.mark.parametrize(
    "reply", ["Delivery costs $4.", "It isn't too late to change it.", "You scratched the rental."]
)
def test_a_price_good_news_or_a_charge_gets_no_regret(reply):
    rewritten = tactful.rewrite(reply, history=[]).rewrite
    assert not {"Apology", "Regret"} & set(tactful.score(rewritten).strategies)
