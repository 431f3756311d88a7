from typing import get_args

import pytest

import tactful
from tactful.strategies.catalogue import Trait, catalogue, paper_strategies
from tactful.strategies.detector import strategies_in
from tactful.strategies.literal import detect_literally
from tactful.text.message import Message


@pytest.mark.parametrize("strategy", catalogue().values(), ids=catalogue())
def test_each_strategy_against_its_own_examples(strategy):
    assert strategy.examples and strategy.counter_examples
    assert [text for text in strategy.examples if strategy.name not in strategies_in(text)] == []
    assert [text for text in strategy.counter_examples if strategy.name in strategies_in(text)] == []


def test_the_papers_eighteen_are_there():
    assert len(paper_strategies()) == 18
    assert {"Please.Start", "By.The.Way", "Adverb.Just", "For.Me"} < set(paper_strategies())


def test_markers_count_code_points():
    text = "🎉🎉 thanks, now fix the footer"
    markers = tactful.score(text, only="strategies").markers
    assert [(m.strategy, text[m.start : m.end]) for m in markers] == [
        ("Gratitude", "thanks"),
        ("Command", "fix"),
    ]


@pytest.mark.parametrize(
    "text", ["It is hard to please.", "It is for US residents.", "It is around the corner.", "So many came."]
)
def test_look_alikes_are_no_strategy(text):
    assert strategies_in(text) == set()


def test_protected_text_holds_no_markers():
    assert strategies_in('It says "thanks, idiot" and `please`.\n> Hi, sorry!') == set()


def test_the_literal_detector_takes_the_papers_lists_at_their_word():
    found = detect_literally(
        Message.parse("So many live around here. Please see, thanks for nothing, please.")
    )
    assert [f.strategy for f in found] == ["Conj.Start", "Hedges", "Please.Start", "Gratitude", "Please"]


def test_every_trait_is_known_and_some_strategy_has_it():
    assert {trait for strategy in catalogue().values() for trait in strategy.traits} == set(get_args(Trait))
