import pytest

from tactful.measure.analysis import Analysis
from tactful.rewriting.aim import LEVELS, Aim
from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposers.degrees import Degrees


def offered(text, level="meant", avoid=()):
    aim = Aim(level, Circumstance(avoid=frozenset(avoid)))
    return [each.after.message.text for each in Degrees().propose(Source(Analysis.of(text)), aim)]


def test_a_thanks_is_offered_lighter_and_warmer():
    assert offered("Thank you for the map.") == ["Thanks for the map.", "Thank you very much for the map."]


@pytest.mark.parametrize("text", ["I want to thank you for the map.", "Thanks for nothing, you idiot."])
def test_a_thanks_that_is_no_formula_stays(text):
    assert offered(text) == []


def test_a_named_level_has_no_use_for_degrees():
    assert offered("Thank you for the map.", LEVELS["polite"]) == []


def test_swearing_that_cannot_be_sent_keeps_its_emphasis():
    assert offered("Where the hell is my key?", avoid=["Swearing"]) == ["Where on earth is my key?"]
    assert offered("Where the hell is my key?") == []
