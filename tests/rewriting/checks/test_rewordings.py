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
        ("Refund denied.", "We can't offer a refund."),
        ("Pay by tomorrow, you cheapskate.", "Please pay by tomorrow."),
        ("You botched the rota for June.", "There's a mistake in the rota for June."),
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
        ("Fix the heating, you clown.", "I will fix the heating.", "meaning"),
        ("Your useless app doesn't save my drafts.", "Your app saves my drafts.", "meaning"),
        ("Stop whining and send the file.", "Please send the file, and we will refund you.", "meaning"),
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
