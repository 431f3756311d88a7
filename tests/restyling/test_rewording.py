"""The engine `reword`, with the shipped models."""

import re

import pytest

from tactful.measure.analysis import Analysis
from tactful.restyling import build_restyler, rewording
from tactful.restyling.engine import DOUBTFUL
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.text.edits import apply_edits, rewording_edits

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
    assert "my card was declined" in enrich("why was my card declined?").rewrite


@pytest.mark.parametrize(
    ("wording", "is_lost"),
    [
        ("Is the EMI option available for my mattress?", False),
        ("Is the option available for my mattress?", True),
        ("Is the EMI option available for your mattress?", True),
    ],
)
def test_a_wording_keeps_the_key_words_and_whose_thing_it_is(wording, is_lost):
    text = "emi option availble my mattress"
    proposal = Proposal(Source(Analysis.of(text)), rewording_edits(text, wording, ""))
    assert rewording._loses_the_point(proposal) == is_lost
