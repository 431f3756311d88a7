"""The checks on a model's wording of a sentence, whichever model wrote it."""

import pytest

from tactful.measure.analysis import Analysis
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need
from tactful.rewriting.proposal import Proposal


def fault(text, wording):
    source = Source(Analysis.of(text))
    return fault_in(
        Proposal.rewording(source, source.message.sentences[0], wording, "", 0, Need("sting", "polite"))
    )


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("Your plan is stupid.", "I don't think your plan is a good idea."),
        ("Pay by tomorrow, you cheapskate.", "Please pay by tomorrow."),
        ("You screwed up the 12 invoices.", "There are mistakes in the 12 invoices."),
    ],
)
def test_a_faithful_wording_passes(text, wording):
    assert fault(text, wording) is None


@pytest.mark.parametrize(
    ("text", "wording", "said"),
    [
        ("Pay by tomorrow, you cheapskate.", "Please pay when you can.", "date"),
        ("Pay the $40, you cheapskate.", "Please pay the $400.", "number"),
        ("Send it to Omar, you clown.", "Please send it to Anna.", "name"),
        ("Fix the heating, you clown.", "I will fix the heating.", "request"),
        ("Your useless app doesn't save my drafts.", "Your app saves my drafts.", "meaning"),
        ("Stop whining and send the file.", "Please send the file, and we will refund you.", "meaning"),
        ("Pay up or the deal is off, you crook.", "Please pay or the deal may be off.", "doubt"),
        ("I'd hate to call the council.", "Please don't call the council.", "request"),
        ("Learn to code, you idiot.", "Please learn to code, you idiot.", "stings"),
        (
            "Get out of the building now, there's a gas leak, you idiot.",
            "Could you please get out of the building now, there's a gas leak?",
            "softens",
        ),
    ],
)
def test_an_unfaithful_wording_fails(text, wording, said):
    assert said in fault(text, wording)
