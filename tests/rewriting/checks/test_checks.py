import pytest

from tactful.measure.analysis import Analysis
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.source import Source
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
