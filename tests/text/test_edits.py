from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.text.edits import Edit, apply_edits, compose_edits, diff_edits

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
