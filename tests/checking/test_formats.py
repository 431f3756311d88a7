from pathlib import Path

import pytest

from tactful import TactfulError
from tactful.checking.fixing import File
from tactful.checking.formats import format_of, passages_in
from tactful.checking.settings import Settings
from tactful.checking.style import Style

DATA = Path(__file__).parents[1] / "data/check"
# The new words need escaping, or quotes, in every format.
SWAP = Settings(style=Style(prefer=(("basket", 'Bob\'s "cart", & bag'),)))


def said(name, text):
    return [
        " ".join(passage.text.split())
        for passage in passages_in(text, format_of(Path(name)), name)
        if passage.text
    ]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "A.\n\n{{< highlight sh >}}\nx\n\ny\n{{< /highlight >}}\n\nB.", ["A.", "B."]),
        ("a.md", "{% highlight ruby %}\nx\n{% endhighlight %}\n{%- raw -%}y{%- endraw -%}\n\nB.", ["B."]),
        ("a.md", '!!! note "Title"\n    A.\n\n    ```\n    x\n    ```\n\n    B.\n\nC.', ["A.", "B.", "C."]),
        ("a.md", "> [!NOTE]\n> A.\n\n> Quoted.\n\n:::tip\nB.\n:::", ["A.", "B."]),
        (
            "a.mdx",
            "import X from 'x'\n\n<Tab a='b'>\n    A.\n    ```\n    x\n    ```\n</Tab>\n\n    B.",
            ["A.", "B."],
        ),
        (
            "a.rst",
            ".. note:: A.\n\n   B\n   c.\n\nRun::\n\n   x\n\n.. a comment\n   y\n\n>>> z\n1",
            ["A.", "B c.", "Run::"],
        ),
        ("a.rst", "Terms:\n\n    A.\n\n.. code:: sh\n\n   x", ["Terms:", "A."]),
        (
            "a.adoc",
            "== T\n\n[source,sh]\n----\nx\n\ny\n----\nNOTE: A.\n\n x\n\n[source]\nz\n\n// c\nB.",
            ["T", "A.", "B."],
        ),
        ("a.json", '{// "x"\n"a": "A // b", /* "y" */ "b": ["B",],}', ["A // b", "B"]),
        ("a.arb", '{"@@locale": "en", "a": "A", "@a": {"description": "x"}}', ["A"]),
        ("a.json", '{"a": {"description": "x", "message": "A"}, "b": {"description": "B"}}', ["A", "B"]),
        ("a.po", '#~ msgid "x"\n#~ msgstr ""\n\nmsgctxt "y"\nmsgid ""\n"A "\n"b."\nmsgstr ""\n', ["A b."]),
        ("a.po", 'msgid ""\rmsgstr "Language: fr\\n"\r\rmsgid "A"\rmsgstr "x"\r', ["A"]),
        ("a.strings", '/* "x" */\n"k" = "A\\nb"; // "y"\nk2 = "B";', ["A b", "B"]),
        ("a.csv", 'id;Customer message;reply\n1;x;"A;\n""b"""\n2;y;B\n', ['A; "b"', "B"]),
        ("a.csv", "A.\nB, c.\n", ["A.", "B", "c."]),
        ("a.csv", "text,intent\nx,abuse\n", []),
        (
            "a.xml",
            '<resources><!-- é --><string name="a"/><color name="c">x</color><plurals name="p">'
            '<item q="a>b">It\\\'s <b>A</b></item></plurals><string name="b">"B"</string></resources>',
            ["It's <b>A</b>", "B"],
        ),
        (
            "a.yml",
            "slots: {a: {initial_value: x}}\ntest_cases: [{steps: [{user: x}]}]\n"
            "flows: {f: {name: x, description: x}}\n"
            "responses: {utter_a: [{text: A, condition: [{value: x}], metadata: {rephrase_prompt: x}}]}",
            ["A"],
        ),
    ],
)
def test_only_what_is_said_to_a_reader_is_read(name, text, expected):
    assert said(name, text) == expected


@pytest.mark.parametrize(
    ("name", "text", "typed"),
    [
        ("a.arb", '{"a": "%s"}', 'Open the Bob\'s \\"cart\\", & bag.'),
        ("a.yml", "a: '%s'\r\n", "Open the Bob''s \"cart\", & bag."),
        ("a.yml", "a: [%s]", '"Open the Bob\'s \\"cart\\", & bag."'),
        (
            "a.po",
            'msgid ""\nmsgstr "Language: en\\n"\n\nmsgid "basket"\nmsgstr "%s"\n',
            'Open the Bob\'s \\"cart\\", & bag.',
        ),
        ("a.strings", '"basket" = "%s";', 'Open the Bob\'s \\"cart\\", & bag.'),
        (
            "a.xml",
            '<resources><string name="é">%s</string></resources>',
            'Open the Bob\\\'s \\"cart\\", &amp; bag.',
        ),
        ("a.csv", "name,body\r\nbasket,%s\r\n", '"Open the Bob\'s ""cart"", & bag."'),
        ("a.csv", 'name,body\nbasket,"%s"', 'Open the Bob\'s ""cart"", & bag.'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_fix_is_typed_as_its_format_needs(tmp_path, name, text, typed, encoding):
    (tmp_path / name).write_bytes((text % "Open the basket.").encode(encoding))
    assert File.read(tmp_path / name, SWAP).fix()[1] == 1
    assert (tmp_path / name).read_bytes() == (text % typed).encode(encoding)


def test_a_msgid_gets_a_suggestion_and_no_fix(tmp_path):
    (tmp_path / "a.pot").write_text('msgid "Open the basket."\nmsgstr ""\n')
    file, count = File.read(tmp_path / "a.pot", SWAP).fix()
    (finding,) = file.document.findings()
    assert (count, finding.edits) == (0, ()) and "cart" in finding.suggestion


@pytest.mark.parametrize(
    ("name", "is_flagged"),
    [
        ("strings.po", True),
        ("strings.xml", True),
        ("callout.md", True),
        ("shortcode.md", False),
        ("fr.json", False),
    ],
)
def test_files_as_teams_have_them(name, is_flagged):
    assert bool(File.read(DATA / name, Settings()).document.findings()) == is_flagged


def test_english_is_read_in_a_folder_named_like_a_language(tmp_path):
    (tmp_path / "hr").mkdir()
    (tmp_path / "hr/leave.md").write_text("You are an idiot.")
    assert File.read(tmp_path / "hr/leave.md", Settings()).document.findings()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.po", "Not a catalogue.\n", "line 1"),
        ("a.strings", '"a" = "b";\n"c" = "d"', "line 2"),
        ("a.xml", "<resources>\n<string>a & b</string></resources>", "line 2"),
        ("a.csv", 'body\n"Open.\n', "line 2"),
        ("a.xliff", "<xliff/>", "not read"),
    ],
)
def test_what_cannot_be_read_is_an_error(name, text, cause):
    with pytest.raises(TactfulError, match=cause):
        said(name, text)
