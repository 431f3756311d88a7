from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.text.edits import Edit, apply_edits, compose_edits, diff_edits, original_offsets, rewording_edits

texts = st.text("ab 🎉\n", max_size=14)


@st.composite
def edits_to(draw, text):
    cuts = sorted(draw(st.lists(st.integers(0, len(text)), max_size=8)))
    return [
        Edit(start, end, draw(st.text("XY", max_size=3)), "why")
        for start, end in zip(cuts[::2], cuts[1::2], strict=False)
    ]


@given(st.data(), texts)
def test_composed_edits_do_both_and_never_touch(data, text):
    earlier = data.draw(edits_to(text))
    middle = apply_edits(text, earlier)
    later = data.draw(edits_to(middle))
    composed = compose_edits(text, earlier, later)
    assert apply_edits(text, composed) == apply_edits(middle, later)
    assert all(first.end < second.start for first, second in pairwise(composed))


@given(texts, texts)
def test_a_diff_rebuilds_the_changed_text(text, changed):
    assert apply_edits(text, diff_edits(text, changed, "why")) == changed


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply_edits("abcd", [Edit(0, 2, "", ""), Edit(1, 3, "", "")])


WORDS = st.lists(st.sampled_from(["it's", "late", "you", "fool", ",", "again"]), max_size=8).map(" ".join)


@given(WORDS, WORDS)
def test_a_rewording_becomes_edits_that_make_it(text, wording):
    assert apply_edits(text, rewording_edits(text, wording, "")) == wording


def test_a_rewording_keeps_curly_quotes_and_line_wraps():
    text = "It’s your  stupid\r\n  app that’s late."
    edits = rewording_edits(text, "It's your app that's late, isn't it?", "")
    assert apply_edits(text, edits).startswith("It’s your") and apply_edits(text, edits).endswith(
        "that’s late, isn’t it?"
    )
    assert rewording_edits(text, "It's your stupid app that's late.", "") == ()


def test_a_span_of_the_result_is_found_in_the_original():
    edits = [Edit(0, 4, "Could you send", ""), Edit(8, 12, "", "")]  # Of "Send it, now, fool".
    assert original_offsets(edits, 20, 24) == (14, 18)
    assert original_offsets(edits, 6, 9) == (0, 4)
