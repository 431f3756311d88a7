import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from tactful.cli.views.display import meter, safe_text


@given(st.text(st.sampled_from("\r\n\x1b\x08\x9b\u202e\ud800[]/a") | st.characters()))
def test_safe_text_keeps_offsets_and_holds_no_controls(text):
    shown = safe_text(text).plain
    assert len(shown) == len(text)
    assert not {each for each in shown if unicodedata.category(each) in ("Cc", "Cs")} - {"\n", "\t"}


def test_the_meter_places_the_dot_and_gives_the_figure():
    assert [meter(value).plain.index("●") for value in (-9, -3, 0, 3, 9)] == [0, 0, 12, 24, 24]
    assert meter(-0.001).plain.endswith("+0.00")
    assert meter(5, 1, 5).plain.endswith("●  5.00")
