"""Writing never loses what it read."""

import gzip
import io
import json
import shutil
import tempfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.comments import Comment

from tactful.cli.message_output import Outcome, write_plain
from tactful.errors import TactfulError
from tactful.files.formats import formats
from tactful.files.tables import TEXT_NAMES, read_table, write_table

DATA = Path(__file__).parents[1] / "data" / "files"
WORDS = st.sampled_from(
    ["Fix it.", "Hi, Bo", 'Say "no"', "+44 20", "=A1", "007", "It’s £5 at the café", "a;b"]
)
NUMBERS = st.sampled_from(
    ["19.90", "1e400", "12345678901234567.89", "-0", "1E5", "NaN", "0.30000000000000004"]
)
SAVED = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])


def some(strategy):
    return st.lists(strategy, min_size=1, max_size=5)


def as_text(draw, lines):
    end = draw(st.sampled_from(["\n", "\r\n"]))
    content = (end.join(lines) + draw(st.sampled_from(["", end, end * 2]))).encode(draw(SAVED))
    return gzip.compress(content) if draw(st.integers(0, 5)) == 5 else content


def delimited(draw, delimiter):
    def cell(text):
        quoted = '"' + text.replace('"', '""') + '"'
        return quoted if delimiter in text or '"' in text else draw(st.sampled_from([text, quoted]))

    rows = [delimiter.join(["007", cell(text), cell(draw(WORDS))]) for text in ["Go.", *draw(some(WORDS))]]
    odd = ["", delimiter * 2, f'8{delimiter}"open', delimiter.join("abcde"), "9"]
    title = draw(st.sampled_from([[], ["Exported 3 May by Ann", ""]]))
    return as_text(draw, [*title, f"id{delimiter}text{delimiter}note", *rows, draw(st.sampled_from(odd))])


def json_rows(draw):
    rows = [
        f'{{"n":{draw(NUMBERS)}, "a":1,"a" : 2, "text":{json.dumps(text)} }}'
        for text in ["Go.", *draw(some(WORDS))]
    ]
    return [*rows, draw(st.sampled_from(['"Go."', "5", '{"id": 1}', f'{{"x":{"[" * 120}{"]" * 120}}}']))]


def json_file(draw):
    start, end = draw(st.sampled_from([("[", "]"), ('{"count": 1.50, "tickets": [', '], "next": null}')]))
    return as_text(draw, [start, ",\n  ".join(json_rows(draw)), end])


def workbook(draw):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (
        ["Exported by Ann"],
        ["id", "text", "share"],
        *([7, "Go. " + t, 0.12345] for t in draw(some(WORDS))),
    ):
        sheet.append(row)
    sheet["C3"].number_format, sheet["B3"].hyperlink = "0%", "https://example.com/1"
    sheet["B3"].comment, sheet.row_dimensions[3].hidden = Comment("Urgent", "Ann"), draw(st.booleans())
    other = book.create_sheet("Notes")
    other["A1"] = draw(st.sampled_from(["12345678901234567", "0.30000000000000004"]))
    other["A1"].data_type = "n"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def parquet(draw):
    import pandas as pd

    texts = ["Go.", *draw(some(WORDS))]
    frame = pd.DataFrame({"text": texts}, pd.Index([f"k{n}" for n in range(len(texts))], name="key"))
    frame["size"] = pd.Categorical(["small"] * len(texts), ["large", "unused", "small"], ordered=True)
    frame["stars"] = pd.array([None, *range(len(texts) - 1)], "Int8")
    return frame.to_parquet()


def chat(draw):
    lines = [f"[13/03/2025, 09:12:44] Pat: {text}" for text in ["Go.", *draw(some(WORDS))]]
    return as_text(draw, [*lines, "and more", "[14/03/2025, 09:13:00] Kim: <Media omitted>"])


def rasa(draw):
    examples = [f"    - {text}  " for text in draw(some(WORDS))]
    return as_text(draw, ["# Ours", "nlu:", "- intent: a", "  examples: |", *examples, "- synonym: b"])


def corpus(draw):
    rows = [f'{{"id": {n}, "text": "Go.", "meta": {row}}}\n' for n, row in enumerate(json_rows(draw)[:-1])]
    return {"utterances.jsonl": "".join(rows).encode() + b"{oops\n", "speakers.json": b'{"ann": {}}'}


MAIL = (DATA / "mail.eml").read_bytes()
FILES = {
    "csv": lambda draw: delimited(draw, draw(st.sampled_from(",;"))),
    "tsv": lambda draw: delimited(draw, "\t"),
    "jsonl": lambda draw: as_text(draw, [*json_rows(draw), "", "{oops"]),
    "json": json_file,
    "lines": lambda draw: as_text(draw, ["Go on, then.", "", *draw(some(WORDS))]),
    "text": lambda draw: as_text(draw, ["Go on, then.", "", *draw(some(WORDS))]),
    "xlsx": workbook,
    "parquet": parquet,
    "rasa": rasa,
    "convokit": corpus,
    "whatsapp": chat,
    "eml": lambda draw: MAIL,
    "mbox": lambda draw: b"From pat Tue Mar  4 09:12:00 2025\n" + MAIL,
    "slack": lambda draw: {"2025-03-04.json": b'[{"type": "message", "ts": "1.5", "text": "Go."}]'},
}
REFUSED = ("eml", "mbox", "slack")


def all_of(path, name):
    """What the file holds. Two binary formats are compared as their own libraries read them."""
    if path.is_dir():
        return {file.name: file.read_bytes() for file in path.iterdir()}
    if name == "xlsx":
        return [
            (
                (sheet.title, c.coordinate, c.value, c.number_format, sheet.row_dimensions[c.row].hidden),
                (c.comment, c.hyperlink and c.hyperlink.target),
            )
            for sheet in openpyxl.load_workbook(io.BytesIO(path.read_bytes()))
            for row in sheet
            for c in row
        ]
    if name == "parquet":
        import pyarrow.parquet

        table = pyarrow.parquet.read_table(path)
        return table.schema.metadata, table.schema, [column.combine_chunks() for column in table.columns]
    content = path.read_bytes()
    return ("packed", gzip.decompress(content)) if content.startswith(b"\x1f\x8b") else content


def write_back(path, to=None, name=None, **added):
    with read_table(path, TEXT_NAMES, name) as table:
        table.text_column()
        if table.origin.log_ending or not table.format.has_fields:
            with write_plain(to or path, table.origin, str, False, True) as write:
                for row in table:
                    write(Outcome(row, row.fields["text"], (), None))
        else:
            with write_table(to or path, None, table.header, origin=table.origin) as writer:
                for row in table:
                    writer.amend(row, {"error": row.error} if row.error and added else added)
    return to or path


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.needs_module("pyarrow", "pandas")] * (name == "parquet"))
        for name in formats()
    ],
)
@settings(max_examples=25)
@given(data=st.data())
def test_read_change_nothing_write_and_compare(name, data):
    content = FILES[name](data.draw)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        if isinstance(content, dict):
            path.mkdir()
            for part, each in content.items():
                (path / part).write_bytes(each)
        else:
            path.write_bytes(content)
        before = all_of(path, name)
        if name in REFUSED:
            with pytest.raises(TactfulError, match=r"would lose.*-o"):
                write_back(path, name=name)
        else:
            write_back(path, name=name)
        after = all_of(path, name)
    # A corpus gains the files that it lacked.
    assert ({part: after[part] for part in before} if name == "convokit" else after) == before


@pytest.fixture
def sample(tmp_path):
    return lambda name: Path(shutil.copyfile(DATA / name, tmp_path / name))


@pytest.mark.parametrize("to", [None, "copy.csv"])
def test_a_table_gains_columns_and_keeps_its_layout(tmp_path, to):
    path = tmp_path / "in.csv"
    path.write_bytes(b'Tickets\r\n\r\nn;text;politeness\r\n+44 2;"Go";1,5\r\n;;\r\n8;"open\r\n9;Go')
    lines = write_back(path, to and tmp_path / to, politeness=0.5, rewrite="=x").read_bytes().split(b"\r\n")
    assert lines[:5] == [
        *(b"Tickets", b"", b"n;text;input_politeness;politeness;rewrite;error"),
        *(b'+44 2;"Go";1,5;0.5;\'=x;', b";;"),
    ]
    assert lines[5].startswith(b'8;"""open";;;;"a quote') and lines[6:] == [b"9;Go;;0.5;'=x;"]


def test_a_table_with_no_header_gains_one(tmp_path):
    (path := tmp_path / "in.csv").write_bytes(b"Hi, send it.\r\nDo it now.\r\n")
    assert write_back(path, n=1).read_bytes() == b'text,n\r\n"Hi, send it.",1\r\nDo it now.,1\r\n'


def test_bytes_that_were_not_edited_stay_even_under_a_wrong_guess(tmp_path):
    path = tmp_path / "in.csv"
    path.write_bytes("name,text\nŁukasz,Go.\n".encode("cp1250"))
    with pytest.raises(TactfulError, match=r"has no '🙂'.*-o"):
        write_back(path, rewrite="🙂")
    assert write_back(path, rewrite="“Go.”").read_text("cp1250") == "name,text,rewrite\nŁukasz,Go.,“Go.”\n"


def test_other_fields_keep_their_text(sample, tmp_path):
    path = sample("numbers.jsonl")
    wanted = path.read_text().replace("}\n", ', "input": 1}\n')
    assert write_back(path, tmp_path / "out.jsonl", input=1).read_text() == wanted
    assert ",1e400,12345678901234567.89," in write_back(path, tmp_path / "out.csv", input=1).read_text()
    assert '"big": 1e400, "dec"' in write_back(path, tmp_path / "out.json", input=1).read_text()
    assert '"input_p": 19.90' in write_back(path, p=1).read_text()


def test_a_bad_json_row_stays(sample, tmp_path):
    path = sample("deep.json")
    typed = path.read_text()
    assert json.loads(write_back(path, tmp_path / "out.json", n=1).read_text())[0]["raw"] in typed
    assert write_back(path, n=1).read_text() == typed.replace('"Go."}', '"Go.", "n": 1}')


def test_a_copy_is_valid_json_even_if_the_input_was_not(tmp_path):
    (path := tmp_path / "in.jsonl").write_text('```\n{"text": "a\tb", "n": NaN},\n```\n')
    assert write_back(path, tmp_path / "out.jsonl").read_text() == '{"text": "a\\tb", "n": null}\n'


def test_a_workbook_that_cannot_be_kept_whole_is_only_copied(sample, tmp_path):
    path = sample("notes.xlsx")
    with pytest.raises(TactfulError, match=r"would lose its charts.*-o"):
        write_back(path, n=1)
    assert path.read_bytes() == (DATA / "notes.xlsx").read_bytes()
    before, after = map(openpyxl.load_workbook, (path, write_back(path, tmp_path / "out.xlsx", n=1)))
    assert after.sheetnames == before.sheetnames
    assert list(after["June"].values) == [
        (*row, n) for row, n in zip(before["June"].values, ("n", 1, 1), strict=True)
    ]
    assert after["June"]["C2"].hyperlink.target == before["June"]["C2"].hyperlink.target


@pytest.mark.needs_module("pyarrow", "pandas")
def test_pandas_gets_its_frame_back_with_the_new_columns(tmp_path):
    import pandas as pd

    frame = pd.DataFrame({"text": ["a", "b"], "politeness": pd.array([None, 3], "Int8")}, ["x", "y"])
    frame["size"] = pd.Categorical(["s", "l"], ["l", "m", "s"], ordered=True)
    frame.to_parquet(path := tmp_path / "in.parquet")
    found = pd.read_parquet(write_back(path, tmp_path / "out.parquet", politeness=0.5))
    assert list(found.pop("politeness")) == [0.5, 0.5]
    pd.testing.assert_frame_equal(
        found.rename(columns={"input_politeness": "politeness"}), frame, check_like=True
    )
