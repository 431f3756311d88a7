import random
import subprocess

import pytest

from tactful.channels.fitting import probes
from tactful.channels.translators import open_translator
from tactful.errors import TactfulError

needs_apertium = pytest.mark.needs_program("apertium")


@needs_apertium
def test_it_agrees_with_the_apertium_command():
    texts = [
        "Could you check it for me",
        "See [1] at a/b, ^up$ or <x>.\n\nThanks,  Zorblat ~ 2*3 #tag @me \\o/",
    ]
    expected = [
        subprocess.run(
            ["apertium", "-u", "eng-spa"], input=text, capture_output=True, text=True, check=True
        ).stdout
        for text in texts
    ]
    assert open_translator("apertium:spa").service.translate(texts, "out") == expected


@needs_apertium
def test_the_order_of_messages_changes_nothing():
    service = open_translator("apertium:spa").service
    texts = probes()[:100]
    assert service.translate(texts, "out") == service.translate(texts[::-1], "out")[::-1]


@needs_apertium
def test_marks_and_unknown_words_come_back_as_they_went():
    choose = random.Random(0)
    pieces = [*"[]\\^$/@<>{}*#+~|.\n\t", " zqx ", "[]", ".[]", "[[", "]]"]
    texts = [f"zqx {''.join(choose.choices(pieces, k=8))} zqx" for _ in range(80)]
    returned = open_translator("apertium:spa").round_trip(texts)
    assert [text.lower().split() for text in returned] == [text.split() for text in texts]


@needs_apertium
def test_shell_syntax_is_only_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [returned] = open_translator("apertium:spa").round_trip(["$(touch zqx); `touch zqx`"])
    assert returned.startswith("$(") and not (tmp_path / "zqx").exists()


@needs_apertium
def test_a_missing_pair_lists_those_installed():
    with pytest.raises(TactfulError, match=r"'xyz'.*eng-spa"):
        open_translator("apertium:xyz")


@needs_apertium
def test_a_broken_pair_is_explained(tmp_path, monkeypatch):
    (tmp_path / "modes").mkdir()
    for pair in ("en-xx", "xx-en"):
        (tmp_path / "modes" / f"{pair}.mode").write_text(f"lt-proc '{tmp_path}/absent.bin'\n")
    monkeypatch.setenv("APERTIUM_DATADIR", str(tmp_path))
    with pytest.raises(TactfulError, match="lt-proc failed"):
        open_translator("apertium:xx").round_trip(["Hello."])


def test_a_missing_program_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(TactfulError, match="apt install apertium"):
        open_translator("apertium:spa")
