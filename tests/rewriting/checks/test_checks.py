import pytest

from tactful.measure.analysis import Analysis
from tactful.rewriting.checks import agents, certainty, clauses, corrections, fault_in, numbers, requests
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need
from tactful.rewriting.proposal import Proposal
from tactful.text.edits import diff_edits

ORIGINAL = "Don't ship {item} to Marisol before 5pm on the Gold plan."


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Don't", "Please don't", None),
        ("{item}", "{thing}", "protected text changed"),
        ("5pm", "6pm", "a number changed"),
        ("Gold plan", "gold plan", "a kept term changed"),
        ("Marisol", "her", "a name was lost"),
        ("Don't", "Do", "a negation changed"),
        ("Don't", "Please, please don't", "a marker is doubled"),
        ("Don't", "Sorry, so don't", "a marker is doubled"),
        ("Don't", "Damn it, don't", "rudeness was added"),
    ],
)
def test_each_check_can_fail(old, new, fault):
    source = Source(Analysis.of(ORIGINAL), keep=("Gold plan",))
    assert fault_in(Proposal(source, diff_edits(ORIGINAL, ORIGINAL.replace(old, new), ""))) == fault


@pytest.mark.parametrize(
    ("check", "old", "new", "passes"),
    [
        (numbers, "c u 2moro at 7pm", "See you tomorrow at 7 p.m.", True),
        (numbers, "c u 2moro at 7pm", "See you tomorrow at 7 a.m.", False),
        (certainty, "There might be a small charge.", "There will be a charge.", False),
        (certainty, "I think I may have been given decaf.", "I think I was given decaf.", True),
        (certainty, "I think I may have been given decaf.", "I was given decaf.", False),
        (agents, "I enclose the requested photos.", "Here are the photos I asked for.", False),
        (agents, "I enclose the requested photos.", "Here are the photos.", True),
        (requests, "Why didn't you test it first?", "Please test it first.", False),
        (requests, "Why didn't you test it first?", "Was it tested first?", True),
        (clauses, "Pay, or I'll sue and tell the press.", "Please pay, or I'll sue.", False),
        (clauses, "He is either blind or he skipped it.", "He skipped it.", False),
        (clauses, "I wanted to check that it is at nine.", "It is at nine.", False),
        (clauses, "Shut the gate, only if it's no bother.", "Please shut the gate.", True),
        (clauses, "Shut the gate, only if the dog is in.", "Please shut the gate.", False),
    ],
)
def test_a_rule_tells_a_rewording_from_a_change(check, old, new, passes):
    source = Source(Analysis.of(old))
    proposal = Proposal.rewording(source, source.message.sentences[0], new, "", 0, Need("hedge", "firm"))
    assert (check.fault(proposal) is None) == passes


@pytest.mark.parametrize(("order", "passes"), [("Move your heap of junk", False), ("Shut up", True)])
def test_an_order_survives_its_rewording_unless_it_is_an_outburst(order, passes):
    source, wording = Source(Analysis.of(f"{order}, the van comes at noon.")), "The van comes at noon."
    proposal = Proposal.rewording(
        source, source.message.sentences[0], wording, "", 0, Need("sting", "polite")
    )
    assert (clauses.fault(proposal) is None) == passes


@pytest.mark.parametrize(
    ("check", "trouble", "old", "new", "passes"),
    [
        (clauses, "sting", "Take it back and refund us.", "Please refund us.", False),
        (clauses, "sting", "Stop whining and refund us.", "Please refund us.", True),
        (clauses, "sting", "If you will flake, say so.", "Please say so.", False),
        (corrections, "error", "I booked the confocal.", "I booked the conference.", False),
        (corrections, "error", "I booked the confrence.", "I booked the conference.", True),
    ],
)
def test_no_half_and_no_rare_word_is_lost(check, trouble, old, new, passes):
    source = Source(Analysis.of(old))
    proposal = Proposal.rewording(source, source.message.sentences[0], new, "", 0, Need(trouble, "polite"))
    assert (check.fault(proposal) is None) == passes
