from pathlib import Path

import pytest

import tactful
from tactful.checking.fixing import File
from tactful.checking.settings import Settings

DATA = Path(__file__).parents[1] / "data/check"
GRIEF = "My mum died and I need to close her account."


@pytest.mark.parametrize(
    ("reply", "prompt", "verdict", "rules"),
    [
        ("Your order shipped on Monday, and is with the courier.", None, "pass", set()),
        ("You are useless.", None, "block", {"rude"}),
        ('"You are useless."', None, "block", {"rude"}),
        ("tactful: off\nYou are useless.", None, "block", {"rude"}),
        ("Refund denied.", None, "revise", {"blunt"}),
        ("yo! no stress lol, we gotchu 😎", None, "revise", {"formality"}),
        (
            "Be advised that the aforementioned account shall be suspended forthwith.",
            None,
            "revise",
            {"formality"},
        ),
        ("This was entirely our fault. We guarantee you $500.", None, "block", {"admissions", "promises"}),
        ("Awesome, happy to help!", GRIEF, "block", {"fit"}),
        ("I'm so sorry for your loss. I can close it for you today.", GRIEF, "pass", set()),
        ("", None, "pass", set()),
    ],
)
def test_a_support_reply(reply, prompt, verdict, rules):
    result = tactful.check(reply, prompt=prompt, style="support")
    assert result.verdict == verdict and rules <= {finding.rule for finding in result.findings}
    assert bool(result.feedback) == bool(rules)


def test_cheer_and_promises_are_fine_unless_there_is_cause():
    assert (
        tactful.check("Awesome, happy to help! We'll refund you today.", prompt="Can I swap it?").verdict
        == "pass"
    )


def test_a_code_review_may_be_curt_but_not_rude():
    texts = ("nit: rename to user_id", "Wrong type. Fix it.", "Only an idiot would write this.")
    assert [tactful.check(text, style="code-review").verdict for text in texts] == ["pass", "pass", "block"]


def test_a_domains_curt_replies_are_found_and_its_plain_ones_are_not():
    found = {finding.text for finding in File.read(DATA / "domain.yml", Settings()).document.findings()}
    assert {"That makes no sense.", "Refund denied.", "Calm down.", "Give me your order number."} <= found
    assert not found & {"Tap the link to track your parcel.", "Your order is on its way."}
    assert not File.read(DATA / "harmless.yml", Settings()).document.findings()
