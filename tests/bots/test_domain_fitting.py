from itertools import product

from tactful.bots.domain_fitting import _spelling, fit_domain, observe

REPLIES = [
    "I have transferred ${} to your Welcome Saver.",
    "I have transferred ${} to your account.",
    "With pleasure. I have transferred ${} to your account.",
    "Your payment of ${} was declined.",
    "We can't send ${} from your Welcome Saver.",
    "We regret to inform you that your payment of ${} was declined.",
    "Thank you for calling Northgate Bank. Your balance is ${}.",
    "Your Welcome Saver holds ${}. Thank you for banking with us.",
    "Your balance is ${}. Thank you for choosing Welcome Saver.",
]


def test_a_shops_own_wording_and_name_are_learned_and_its_products_are_not():
    domain, _ = fit_domain((observe(reply.format(n)) for reply, n in product(REPLIES, range(10, 18))), [])
    assert {phrase.text: phrase.turns[0] for phrase in domain.phrases} == {
        "With pleasure.": "action",
        "We regret to inform you that": "bad-news",
        "Thank you for calling Northgate Bank.": "opening",
        "Thank you for banking with us.": "goodbye",
    }
    assert "Welcome Saver" in domain.terms


def test_a_stray_question_mark_is_not_learned():
    assert _spelling(["Let me know what you think.", "Let me know what you think?"], "end").endswith("think.")
    assert _spelling(["Anything else.", "Anything else?"], "end") == "Anything else?"


def test_people_and_addresses_stay_out():
    private = [
        "Hi Priya Raman, your payment of ${} was declined.",
        "I have sent ${} to Tomasz Wieczorek.",
        "hello okonkwo, your card of ${} goes to 14 larkspur road, tamworth.",
        "Your ${} card went to 221 Wexford Avenue, Dunmore.",
        "We left the ${} parcel at the Halloran residence on Quince Lane.",
        "Mrs Adeyemi paid ${} into the Adeyemi fund.",
        "Your balance is ${}. Thank you for calling, Marisol.",
        "Bartholomew will call you about the ${} fee in Kettering.",
    ]
    seen = (observe(reply.format(n)) for reply, n in product(REPLIES + private, range(10, 18)))
    domain, _ = fit_domain(seen, [])
    names = (
        "priya raman tomasz wieczorek okonkwo larkspur tamworth wexford dunmore halloran quince adeyemi "
        "marisol bartholomew kettering"
    )
    assert [name for name in names.split() if name in repr(domain).lower()] == []
    assert {"Welcome Saver", "payment"} <= set(domain.terms)
