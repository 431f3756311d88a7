import json

import pytest
from typer.testing import CliRunner

from tactful.cli import build_app
from tactful.errors import TactfulError
from tactful.files.tables import table_bytes

THINGS = ("report", "invoice", "key", "draft", "map", "photo", "list", "form", "plan", "bill", "file", "link")
KIND = [f"Could you please send the {thing}? Thank you!" for thing in THINGS]
CURT = [f"send {thing} now" for thing in THINGS]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [
        f"{text},{to},{n // 2}"
        for to, texts in (("person", KIND), ("bot", CURT))
        for n, text in enumerate(texts)
    ]
    contents = {
        "kind.txt": KIND,
        "curt.txt": CURT,
        "chats.csv": ["text,to,chat", *rows],
        "empty.csv": ["text"],
        "one.csv": ["text", "Hello there"],
        "three.csv": ["text,to,chat", *rows, "Hello,dog,9"],
        "many.csv": ["text,to", *(f"Hello there,{n}" for n in range(13))],
        "amounts.csv": ["text", "12.50", "7", "1300.00"],
        "two.csv": ["description,response", *(f"{a} please.,{b}" for a, b in zip(CURT, KIND, strict=True))],
        "gap.csv": ["text,to,chat", *rows, "Hello,bot,"],
        "lopsided.csv": ["text,to,chat", *rows[:12]],
        "lone.csv": ["text,to,chat", *rows[:14]],
        "broken.jsonl": ['{"text": "Hi"}', '{"text": '],
    }
    for name, lines in contents.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n")


def compare(arguments):
    result = CliRunner().invoke(build_app(), ["compare", *arguments.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_two_files_give_a_table(run_tactful):
    done = run_tactful("compare", "kind.txt", "curt.txt")
    assert done.returncode == 0
    assert done.stdout.startswith("kind.txt is politer than curt.txt: on average")
    assert "A: kind.txt (12 messages) from kind.txt" in done.stdout
    assert 'Asks "could you"' in done.stdout and "inf" not in done.stdout
    gratitude = next(line.split() for line in done.stdout.splitlines() if line.startswith("Gratitude"))
    assert (gratitude[1:3], gratitude[-1]) == (["100.0%", "0.0%"], "*")


def test_one_file_is_split_and_grouped(tmp_path):
    printed = compare("chats.csv --by TO --group chat --format json")
    record = json.loads(printed)
    assert [(side["messages"], side["groups"]) for side in record["sides"]] == [(12, 6), (12, 6)]
    assert record["sides"][0]["name"].endswith("person")
    assert [row["relative_difference"] is None for row in record["scores"]] == [True] * 2 + [False] * 6
    assert any("both sides" in note for note in record["notes"])
    compare("chats.csv --by TO --group chat -o out.json")
    assert (tmp_path / "out.json").read_text() == printed


def test_each_file_has_its_own_column_and_the_report_names_it(tmp_path):
    (tmp_path / "book.xlsx").write_bytes(table_bytes([{"said": text} for text in KIND], "xlsx"))
    files = "two.csv book.xlsx --column description --column said"
    first, second = (side["read"] for side in json.loads(compare(f"{files} --format json"))["sides"])
    assert first == {"file": "two.csv", "sheet": None, "column": "description"} and second["sheet"]
    assert f"from book.xlsx, sheet {second['sheet']!r}, column 'said'" in compare(files)
    assert "from two.csv, column &#x27;description&#x27;" in compare(f"{files} --format html")
    assert "B: two.csv (response)" in compare("two.csv two.csv --column description --column response")


@pytest.mark.parametrize(
    ("header", "cells", "options", "groups"),
    [
        ("Conversation ID,author", lambda n: f"{n // 2},{n % 3}", "", 6),
        ("thread,author", lambda n: f"only,{n % 3}", "", 3),
        ("thread,author", lambda n: f"{n},{n % 3}", "", 3),
        ("thread,colour", lambda n: f"only,{n % 3}", "", None),
        ("thread,author", lambda n: f"{n // 2},{n % 3}", "--no-group", None),
    ],
)
def test_messages_are_grouped_unasked_where_that_leaves_something_to_test(
    tmp_path, header, cells, options, groups
):
    rows = [f"{text},{n // 12},{cells(n)}" for n, text in enumerate(KIND + CURT)]
    (tmp_path / "log.csv").write_text("\n".join([f"text,to,{header}", *rows]))
    assert json.loads(compare(f"log.csv --by to --format json {options}"))["sides"][0]["groups"] == groups


def test_three_files(tmp_path):
    (tmp_path / "<b>.txt").write_text("\n".join(reversed(CURT)))
    files = "curt.txt kind.txt <b>.txt"
    record = json.loads(compare(f"{files} --format json"))
    assert (record["scores"][0]["omnibus"]["test"], record["scores"][0]["significant"]) == ("welch", True)
    assert [pair["scores"][0]["significant"] for pair in record["pairs"]] == [True, False, True]
    assert compare(files).startswith("The politest on average is kind.txt")
    assert "&lt;b&gt;.txt" in (page := compare(f"{files} --format html")) and "<b>.txt" not in page


def test_a_pipe_is_read_once(run_tactful, tmp_path):
    chats = (tmp_path / "chats.csv").read_text()
    assert run_tactful("compare", "-", "--by", "to", "-o", "out.html", stdin=chats).returncode == 0
    assert "to = person compared with to = bot" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_messages_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "odd.txt").write_text("[bold]Hi[/oops] :smile: \x1b[2J\nFine.\n" + "x" * 100_001 + "\n")
    printed = compare("odd.txt curt.txt")
    assert "[bold]Hi[/oops] :smile: \ufffd[2J" in printed
    assert "Left out of odd.txt (over 100,000 characters): 1." in printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("kind.txt empty.csv", "'empty.csv' has no messages"),
        ("one.csv kind.txt", "'one.csv' has only one message"),
        ("kind.txt", "Give two files"),
        ("kind.txt curt.txt --by to", "Give two files"),
        ("chats.csv --by partner", "no column named 'partner'.*'chat'.*--by"),
        ("chats.csv --by to --group dialog", "no column named 'dialog'.*--group"),
        ("chats.csv --by to --column body", "no column named 'body'.*--column"),
        ("three.csv --by to", "'to = dog' has only one message"),
        ("many.csv --by to", "line 14: 'to' has over 12 values"),
        ("amounts.csv kind.txt", "numbers or dates, not messages"),
        ("two.csv kind.txt", "two columns that could be the messages"),
        ("two.csv two.csv two.csv --column a --column b", "once for each"),
        ("lopsided.csv --by to", "only the value 'person'"),
        ("lone.csv --by to --group chat", "'to = bot' are in one group"),
        ("gap.csv --by to --group chat", "line 26: 'chat' is empty"),
        ("kind.txt broken.jsonl", "broken.jsonl, line 2"),
        ("kind.txt curt.txt --alpha 5", "out of range"),
        ("kind.txt curt.txt --format csv", "text, json or html"),
        ("kind.txt curt.txt -o out.pdf", "cannot be a .pdf file"),
        ("kind.txt curt.txt -o curt.txt", "would overwrite"),
    ],
)
def test_bad_input_is_explained_and_leaves_no_file(arguments, message, tmp_path):
    with pytest.raises(TactfulError, match=message):
        compare("-o out.html " + arguments)
    assert not list(tmp_path.glob("*out*"))
