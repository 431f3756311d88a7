import numpy as np
import pytest

from tactful.papers.intent_styles.ablation import Attempt, effects, training_sets
from tactful.restyling import StyleScores
from tactful.restyling.augmentation import Variant


def variants(*texts):
    styles = ("original", "minimal", "enriched")
    return [Variant(text, style, StyleScores(3, 3, 3)) for text, style in zip(texts, styles, strict=True)]


def trial(**right):
    return {name: Attempt(10, np.arange(400) < count) for name, count in right.items()}


def test_the_combined_set_drops_repeats_and_collisions_and_the_single_styles_do_not():
    examples = [("Where is the card?", "lost"), ("I need a card.", "new")]
    made = [
        variants(examples[0][0], "card", "Where is the card?"),
        variants(examples[1][0], "card", "A card, please."),
    ]
    assert training_sets(examples, made) == {
        "D1": examples,
        "D2": [("card", "lost"), ("card", "new")],
        "D3": [("Where is the card?", "lost"), ("A card, please.", "new")],
        "D4": [*examples, ("A card, please.", "new")],
    }


def test_changes_are_relative_and_intervals_are_paired():
    found = effects([trial(D1=200, D2=200, D4=220)])
    assert (found["D4"].accuracy, found["D4"].change) == pytest.approx((0.55, 0.1))
    # Unpaired, 20 more of 400 would be within the noise.
    assert 0.04 < found["D4"].low < 0.1 < found["D4"].high < 0.17
    assert (found["D2"].low, found["D2"].high) == (0, 0)


def test_seeds_that_disagree_widen_the_interval():
    found = effects([trial(D1=200, D4=count) for count in (180, 220, 260)])["D4"]
    assert found.change == pytest.approx(0.1)
    assert found.low < 0 < found.high


def test_nothing_is_relative_to_an_accuracy_of_zero():
    assert effects([trial(D1=0, D4=5)])["D4"].change is None
