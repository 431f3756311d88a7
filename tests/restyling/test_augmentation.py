import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.measure.notices import Notice
from tactful.restyling import StyleScores
from tactful.restyling.augmentation import (
    Variant,
    build_augmenter,
    selected,
    style_shifts,
    without_collisions,
)
from tactful.restyling.engine import DOUBTFUL

MIDDLE = StyleScores(3, 3, 3)


def row(label, original, *variants):
    return label, [Variant(original, "original", MIDDLE), *(Variant(v, "minimal", MIDDLE) for v in variants)]


def texts(rows, **options):
    return [[variant.text for variant in kept] for kept in without_collisions(rows, **options)]


def test_a_variant_that_another_label_has_is_dropped_whatever_its_case_and_punctuation():
    rows = [row("a", "The card?", "card", "lost"), row("b", "Card!"), row("c", "It is lost", "Lost.")]
    assert texts(rows) == [["The card?"], ["Card!"], ["It is lost"]]


def test_an_annotation_does_not_hide_a_collision():
    assert texts([row("a", "to [Rome](city)", "[Rome](city)"), row("b", "rome")])[0] == ["to [Rome](city)"]


def test_repeats_are_dropped_but_never_an_original():
    rows = [
        row("a", "Refund", "refund"),
        row("a", "Refund"),
        row("a", "A fee", "fee"),
        row("a", "My fee", "fee"),
    ]
    assert texts(rows) == [["Refund"], ["Refund"], ["A fee", "fee"], ["My fee"]]
    assert texts(rows, with_originals=False) == [["refund"], [], ["fee"], []]


def chosen(rows, *styles):
    return [[variant.text for variant in kept[1:]] for kept in selected(rows, ("original", *styles))]


def test_a_variant_that_is_nearer_another_labels_example_is_dropped():
    rows = [
        row("refund", "I cancelled my order and want a refund.", "cancelled order", "refund", "how are you"),
        row("cancel", "Please cancel my order.", "cancel"),
    ]
    assert chosen(rows, "minimal") == [["refund", "how are you"], ["cancel"]]


def test_a_negation_tells_neighbours_apart():
    rows = [row("late", "It has not arrived.", "hasnt arrived", "arrived"), row("here", "It has arrived!")]
    assert chosen(rows, "minimal")[0] == ["hasnt arrived"]


def test_a_variant_in_doubtful_english_is_dropped():
    label, variants = row("a", "fee", "what fee")
    variants.append(Variant("The fee is what.", "enriched", MIDDLE, warnings=(Notice(DOUBTFUL, ""),)))
    assert chosen([(label, variants)], "minimal", "enriched") == [["what fee"]]


def test_a_labels_name_follows_its_first_example_unless_it_is_a_number_or_taken():
    rows = [row("", ""), row("faq/orderStatus", "Where?"), row("faq/orderStatus", "When?"), row("7", "Hi")]
    assert chosen([*rows, row("REFUND", "Refund!")], "name") == [[], ["faq order status"], [], [], []]


TEXTS = st.sampled_from(["x", "X.", "y", "y z", "z", "w"])


@given(st.lists(st.builds(row, st.sampled_from("ab"), TEXTS, TEXTS, TEXTS), max_size=5), st.randoms())
def test_what_is_kept_does_not_depend_on_the_order_of_rows(rows, chance):
    def kept(rows):
        return sorted(
            (label, text) for (label, _), each in zip(rows, texts(rows), strict=True) for text in each
        )

    assert kept(chance.sample(rows, len(rows))) == kept(rows)


def test_examples_get_a_variant_in_each_style():
    made = build_augmenter(copies=3)("Where is my order?")
    assert [variant.style for variant in made][:2] == ["original", "minimal"]
    assert sum(variant.style == "enriched" for variant in made) > 1


def test_shifts_are_relative_to_each_variants_own_original():
    variants = [Variant("a", "original", StyleScores(4, 2, 2)), Variant("b", "minimal", StyleScores(2, 2, 1))]
    terse = [Variant("c", "original", StyleScores(2, 1, 1))]
    assert style_shifts([variants, terse], [variants, terse]) == {
        "original": (2, (0, 0, 0)),
        "minimal": (1, (-0.5, 0, -0.5)),
        "combined": (3, pytest.approx((-0.2, 0, -0.2))),
    }
