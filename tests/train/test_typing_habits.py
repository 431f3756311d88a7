import json
from collections import Counter

import pytest

from tactful.restyling.habits import SHIPPED
from tactful.train.typing_habits import common_words, train_typing, typing_rates


def test_rates_are_counted_per_use():
    texts = ["where r u", "where are you?", "you dont know you", "I don't", "my accuont", "account " * 50]
    rates = typing_rates(texts, {"account"}, knows=lambda word: False)
    assert rates["shorthand"] == {"you": {"u": 0.25}, "are": {"r": 0.5}}
    assert (rates["no_apostrophe"], rates["no_question_mark"]) == (0.5, 0.5)
    assert (rates["typo"], rates["typo_kinds"]) == (0.25, {"swapped": 1.0})


def test_a_frequent_misspelling_is_no_common_word():
    counts = Counter(receive=500, recieve=20, debit=20, rare=1)
    assert common_words(counts, knows=lambda word: False) == {"receive", "debit"}


@pytest.mark.needs_data
def test_the_shipped_table_is_what_the_trainer_writes(tmp_path):
    train_typing(tmp_path / "habits.json")
    assert json.loads((tmp_path / "habits.json").read_text()) == json.loads(SHIPPED.read_text())
