import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.papers.polite_rl.repetition import loops
from tactful.papers.polite_rl.vocabulary import pieces, words


@given(st.text() | st.text("an't’s {}<>%$1.,\n"))
def test_pieces_join_into_the_text(text):
    assert "".join(pieces(text)).strip() == " ".join(unicodedata.normalize("NFC", text).split())


def test_tokenised_and_typed_text_have_the_same_words():
    assert words("Don’t worry, it's $1,200.50!") == words("do n't worry , it 's $ 1,200.50 !")


def test_a_placeholder_or_an_address_is_one_word():
    assert words("{{ user.name }}: ${total} <url> %s https://a.example/b.") == [
        *("{{ user.name }}", ":", "${total}", "<url>", "%s", "https://a.example/b", "."),
    ]


@pytest.mark.parametrize(
    ("text", "looping"),
    [
        ("It is a belt belt belt", True),
        ("Thank you! Thank you, thank you.", True),
        ("Very, very nice!!!", False),
        ("The grey one is $5, the grey hat is $6 and the grey coat is $7.", False),
        ("", False),
    ],
)
def test_a_loop_is_a_phrase_three_times_running(text, looping):
    assert loops(text) == looping
