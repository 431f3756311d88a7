"""The engine `reword`, with the shipped models."""

import re

import pytest

import tactful
from tactful.measure.analysis import Analysis
from tactful.restyling import build_restyler
from tactful.restyling.engine import DOUBTFUL
from tactful.restyling.rewording import is_faithful
from tactful.rewriting.editing.source import Source
from tactful.text.edits import apply_edits

enrich = build_restyler("enriched")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("refund $1,250.50 not recieved", ["$1,250.50", "refund", "not"]),
        ("flight [New York](city) friday 2 people", ["[New York](city)", "2"]),
        ("{user_name} pasword reset link not working", ["{user_name}", "not", "link"]),
        ("zorbex mattress emi option", ["zorbex", "emi"]),
        ("order late.\n\ndont cancel it", ["\n\n", "not cancel"]),
    ],
)
def test_slots_numbers_negations_and_strange_words_survive(text, parts):
    result = enrich(text)
    assert result.rewrite == apply_edits(text, result.edits) != text
    assert all(part.lower() in result.rewrite.lower() for part in parts), result.rewrite


def test_a_fragment_becomes_a_sentence_with_a_verb():
    result = enrich("card not working")
    assert re.search(r"card (is|does) not work", result.rewrite)
    assert not result.warnings


def test_what_cannot_be_mended_has_a_warning():
    assert [w.code for w in enrich("mattress the of emi which not size is is cod").warnings] == [DOUBTFUL]


def test_a_fluent_sentence_needs_no_reworder(monkeypatch):
    monkeypatch.setenv("TACTFUL_REWORDER", "no-such-folder")
    assert re.search("was my card declined|my card was declined", enrich("why was my card declined?").rewrite)


@pytest.mark.parametrize(
    ("text", "by_rule", "wording", "passes"),
    [
        ("emi for my matress", "Emi for my mattress.", "Is there EMI for my mattress?", True),
        ("emi for my matress", "Emi for my mattress.", "Is it for my mattress?", False),
        ("emi for my matress", "Emi for my mattress.", "Is there EMI for your mattress?", False),
        ("emi for my matress", "Emi for my mattress.", "Is there free EMI for my mattress?", False),
        ("want the discount", "I want the discount.", "Do you want the discount?", False),
        ("do you offer credit", "Do you offer credit?", "Could you please offer credit?", False),
        ("down payments", "Down payments.", "There are down payments.", False),
        ("2 cards not working", "2 cards not working.", "My 2 cards are working.", False),
    ],
)
def test_a_wording_may_change_only_grammar_and_courtesy(text, by_rule, wording, passes):
    assert is_faithful(Source(Analysis.of(text)), Source(Analysis.of(by_rule)), wording) == passes


def test_the_reworder_shortens_what_rules_leave_long():
    text = "Is there something wrong with the ATM? It would not let me pull cash out of my account."
    by_rule, reworded = (tactful.restyle(text, "minimal", engine=e).rewrite for e in ("edits", "reword"))
    assert len(reworded.split()) < len(by_rule.split())
    assert all(word in reworded for word in ("ATM", "not", "cash"))
