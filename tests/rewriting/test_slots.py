from hypothesis import given
from hypothesis import strategies as st

from tactful.rewriting.slots import Slotted
from tactful.text.message import Message

PARTS = ["fix", "`a b`", "{name}", "§", "😀", "https://example.com/x", "doc\u00adument", "日本", "§2", "it"]


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=14))
def test_a_copy_comes_back_as_the_sentence(parts):
    text = " ".join(parts)
    slotted = Slotted.of(Message.parse(text))
    assert slotted.text.replace("§", "").isascii() and slotted.filled(slotted.text) == text
    assert len(slotted.offsets) == len(text) + 1 and slotted.offsets[-1] == len(slotted.text)


def test_a_made_up_or_doubled_slot_and_a_broken_character_are_refused():
    slotted = Slotted.of(Message.parse("fix `x` now"))
    assert [slotted.filled(wording) for wording in ("fix §2", "§1 or §1", "fix §1 \ufffd")] == [None] * 3
