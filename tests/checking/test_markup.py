import json

import pytest

from tactful.checking.fixing import File
from tactful.checking.settings import Settings


def fixed(path, text):
    """The file after a fix, which a second must not change, and the number of findings left."""
    path.write_bytes(text.encode())
    file, _ = File.read(path, Settings(), "edits").fix()
    assert file.fix()[1] == 0
    return path.read_bytes().decode(), len(file.document.findings())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "*Damn*, this is slow."),
        ("a.md", "_Obviously_ you didn't read the docs."),
        ("a.md", "See [the damn docs] first.\n\n[the damn docs]: docs.md\n"),
        ("a.rst", "Fix your damn title\n===================\n"),
    ],
)
def test_a_fix_that_would_break_markup_is_not_made(tmp_path, name, text):
    assert fixed(tmp_path / name, text) == (text, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Fix** your damn config.", "**Please fix** your config."),
        ("- Send me the damn\r\n  file.\r\n", "- Could you please send me the file?\r\n"),
        (
            "| a |\n|---|\n| x \\| y. Fix your damn config. |",
            "| a |\n|---|\n| x \\| y. Please fix your config. |",
        ),
        (
            "Write tactful: off to stop.\n\nFix your damn config.",
            "Write tactful: off to stop.\n\nPlease fix your config.",
        ),
    ],
)
def test_markdown_is_read_as_it_is_shown(tmp_path, text, expected):
    assert fixed(tmp_path / "a.md", text) == (expected, 0)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", "Run it.\n\n.. code-block:: sh\r\n\r\n   echo fix your damn code\r\n\r\nDone.\n"),
        ("a.yml", "utter_a:\n- text: Hello!\n  buttons:\n  - title: Shut up and take my money\n"),
        ("a.json", '["Don\'t show me this again", "Send me a copy of my responses"]'),
        ("a.json", ""),
    ],
)
def test_code_and_the_readers_own_words_are_no_findings(tmp_path, name, text):
    assert fixed(tmp_path / name, text) == (text, 0)


def test_each_plural_form_is_a_sentence(tmp_path):
    icu, bars = "{n, plural, one {%s} other {%s}}", "%s | %s"
    blunt = ("Send me the file.", "Send me the {n} files.")
    kind = ("Could you please send me the file?", "Could you please send me the {n} files?")
    text, left = fixed(tmp_path / "en.json", json.dumps([icu % blunt, bars % blunt]))
    assert (json.loads(text), left) == ([icu % kind, bars % kind], 0)
