import pytest

from tactful.english.misspellings import respelt


@pytest.mark.parametrize(
    ("word", "meant"), [("recieve", "receive"), ("becuase", "because"), ("tecnologies", "technologies")]
)
def test_a_misspelt_word_is_mended(word, meant):
    assert respelt(word) == meant


@pytest.mark.parametrize(
    "word", "colour organise centre programme cheque backend refactor kubectl repo wifi Recieve levy".split()
)
def test_british_spellings_jargon_and_names_are_left(word):
    assert respelt(word) is None
