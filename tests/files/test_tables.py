import csv
import gzip
import json
import lzma
import random

import pytest

from tactful.errors import TactfulError
from tactful.files.numbers import parse_number
from tactful.files.rows import MAX_NESTING, MAX_ROW_CHARACTERS
from tactful.files.tables import TEXT_NAMES, read_table, write_table


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def rows_of(path, **options):
    with read_table(path, TEXT_NAMES, **options) as table:
        return list(table)


def texts_of(path, column=None, **options):
    with read_table(path, TEXT_NAMES, **options) as table:
        found = table.text_column(column)
        return [table.text(row, found) for row in table]


@pytest.mark.parametrize("expect", [["text"], []])
@pytest.mark.parametrize(
    "content",
    [
        'id,text,rating\n007,"Hi, Bo",1.5\n8,NA,-2\n',
        "id;text;rating\n007;Hi, Bo;1,5\n8;NA;-2\n",
        "id\ttext\trating\n007\tHi, Bo\t1,5\n8\tNA\t−2",
        "sep=|\nid|text|rating\n007|Hi, Bo|1.5\n8|NA|-2\n",
        'Tickets\n\nid,text,rating\n007,"Hi, Bo",1.5\n8,NA,-2\n',
        "Tickets, May;;\n;;\nid;text;rating\n007;Hi, Bo;1,5\n;;\n\n8;NA;-2\n;;\n",
        ' ID , Text ,RATING\n007,"Hi, Bo",1.5\n8,NA,-2\n',
        'id, text, rating\n007, "Hi, Bo", 1.5\n8, NA, -2\n',
        'id,text,rating,,\n007,"Hi, Bo",1.5,,\n8,NA,-2,,\n',
        '```csv\nid,text,rating\n007,"Hi, Bo",1.5\n8,NA,-2\n```\n',
    ],
)
def test_a_table_as_people_save_it(saved, content, expect):
    with read_table(saved(content), expect) as table:
        key, text, rating = map(table.column, ["id", "text", "rating"])
        found = [(table.text(row, key), table.text(row, text), table.number(row, rating)) for row in table]
    assert found == [("007", "Hi, Bo", 1.5), ("8", "NA", -2)]


def test_a_cell_that_looks_like_a_header_drops_no_rows(saved):
    assert texts_of(saved("kind,words\nmail,one\ntext,two\n"), "words") == ["one", "two"]


def test_a_skipped_title_is_mentioned(saved):
    with read_table(saved("Tickets\nid,text\n1,a\n"), ["text"]) as table:
        assert "line 2 is read as the header" in table.notes[0]


def test_commas_in_a_lone_column_are_text(saved):
    assert texts_of(saved('text\nHi, Bo\nSay, "no"\n"a,b"\n')) == ["Hi, Bo", 'Say, "no"', "a,b"]


def test_an_open_quote_spoils_only_its_line(saved):
    rows = rows_of(saved('id,text\n1,"two\nlines"\n2,"open\n3,fine\n4,"also, fine"\n5,"open\n6,last\n'))
    assert [(row.line, row.fields["text"], bool(row.error)) for row in rows] == [
        (2, "two\nlines", False),
        (4, '"open', True),
        (5, "fine", False),
        (6, "also, fine", False),
        (7, '"open', True),
        (8, "last", False),
    ]


def test_endless_open_quotes_are_refused(saved):
    with pytest.raises(TactfulError, match="too many quotes"):
        rows_of(saved("id,text\n" + 'a","\n' * 3000))


def test_tsv_needs_no_quoting(saved):
    rows = rows_of(saved('id\ttext\n1\t"No" he said\n2\t5" nails\n', "file.tsv"))
    assert [(row.fields["text"], row.error) for row in rows] == [('"No" he said', None), ('5" nails', None)]


def test_extra_cells_are_kept_and_missing_ones_are_empty(saved):
    long, short = rows_of(saved("id,text\n1,Hi, Bo\n2\n"))
    assert long.fields == {"id": "1", "text": "Hi", "column_3": " Bo"} and "3 cells" in long.error
    assert (short.fields, short.error) == ({"id": "2", "text": ""}, None)


def test_repeated_names_are_kept_apart_and_never_guessed_between(saved):
    assert rows_of(saved(",n,n,n_2,text\n0,1,2,3,a\n"))[0].fields == dict(
        zip(["column_1", "n", "n_3", "n_2", "text"], "0123a", strict=True)
    )
    with pytest.raises(TactfulError, match="more than one column named 'text'"):
        texts_of(saved("text,text\na,b\n"))


@pytest.mark.parametrize("content", ["id,Message\n1,a\n", "feedback\na\n", "body,text\nb,a\n"])
def test_the_obvious_text_column_is_found(saved, content):
    assert texts_of(saved(content)) == ["a"]


@pytest.mark.parametrize("content", ["message,body\na,b\n", "x,y\na,b\n"])
def test_otherwise_the_error_lists_the_columns(saved, content):
    with pytest.raises(TactfulError, match=r"Its columns are: '.*--column"):
        texts_of(saved(content))


def test_looking_for_a_column_while_reading_loses_no_rows(saved):
    path = saved("".join(f'{{"text": "{n}"}}\n' for n in range(250)), "file.jsonl")
    with read_table(path) as table:
        found = [(table.text(row, "text"), table.number(row, "absent")) for row in table]
    assert found == [(str(n), None) for n in range(250)]


def test_windows_1252_far_into_a_file(saved):
    assert texts_of(saved(b"plain\n" * 20_000 + b"caf\xe9\n", "file.txt"))[-1] == "café"


@pytest.mark.parametrize("text", ["£", "café", "It costs £5.", "I don’t know", "Send ½ by 5°C ©"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_lone_odd_character(saved, text, encoding):
    assert texts_of(saved(text.encode(encoding), "file.txt")) == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_character_may_cross_the_edge_of_a_block(saved, encoding):
    lines = ["a" * 65_535 + "é🙂", "b"]
    assert texts_of(saved("\n".join(lines).encode(encoding), "file.txt")) == lines


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Пришлите, пожалуйста, отчёт до пятницы.", "cp1251"),
        ("金曜日までに報告書を送ってください。", "shift-jis"),
    ],
)
def test_another_script_is_guessed(saved, text, encoding):
    assert texts_of(saved(f"{text}\n".encode(encoding) * 3, "file.txt")) == [text] * 3


def test_an_encoding_can_be_named(saved):
    assert texts_of(saved("I don’t know".encode("mac-roman"), "file.txt"), encoding="mac-roman") == [
        "I don’t know"
    ]


def test_a_file_that_changes_encoding_is_refused_at_that_line(saved):
    with pytest.raises(TactfulError, match=r"line 20002: .*mixes two.*--encoding"):
        texts_of(saved("café\n".encode() + b"plain\n" * 20_000 + b"caf\xe9\n", "file.txt"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04rest", "Excel"),
        (gzip.compress(b"text")[:-3], "cut short"),
        (lzma.compress(b"text"), "xz"),
        (random.Random(0).randbytes(3000), "binary"),
    ],
    ids=["xlsx", "gzip", "xz", "noise"],
)
def test_what_is_not_text_is_named(saved, content, cause):
    with pytest.raises(TactfulError, match=cause):
        rows_of(saved(content))


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "a"}\n\n{"text": "b"}',
        '["a", "b"]',
        '[\n  {\n    "text": "a"\n  },\n  {"text": "b"}\n]\n',
    ],
)
@pytest.mark.parametrize("name", ["file.json", "file.jsonl", "file"])
def test_json_rows_are_read_under_any_name(saved, content, name):
    assert texts_of(saved(content, name)) == ["a", "b"]


@pytest.mark.parametrize("name", ["file.json", "file.jsonl"])
def test_a_code_fence_around_json_is_skipped(saved, name):
    assert texts_of(saved('```json\n{"text": "a"}\n```\n', name)) == ["a"]


@pytest.mark.parametrize(
    "line", ['{"a": 1} is what I got.', "Hi, message me", "Request,", "[urgent] Call me", '"Hi"']
)
def test_prose_is_not_taken_for_a_table(saved, line):
    assert texts_of(saved(f"{line}\nThanks\n", "file.txt")) == [line, "Thanks"]


def test_json_elements_that_cross_blocks(saved):
    records = [{"text": "é\\" * n, "n": 10**12 + n, "ok": True} for n in range(500)]
    for indent in (None, 1):
        assert [
            row.fields for row in rows_of(saved(json.dumps(records, indent=indent), "file.json"))
        ] == records


@pytest.mark.parametrize(
    ("content", "cause"), [('["a",\n"b"', "line 2.*cut short"), ('["a",\n\n{x}]', "line 3")]
)
def test_a_broken_json_array_names_the_line(saved, content, cause):
    with pytest.raises(TactfulError, match=cause):
        rows_of(saved(content, "file.json"))


def test_bad_json_lines_are_rows_with_errors(saved):
    def nested(depth):
        return '{"a":' * depth + "1" + "}" * depth

    lines = [nested(MAX_NESTING), nested(MAX_NESTING + 1), nested(50_000), "{oops", "5", "9" * 5000]
    rows = rows_of(saved("\n".join(lines), "file.jsonl"))
    assert [bool(row.error) for row in rows] == [False, True, True, True, True, True]
    assert [row.fields for row in rows[1:]] == [{"raw": line} for line in lines[1:]]


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        (" 2 ", 2),
        ("-0,125", -0.125),
        ("1.234", 1.234),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1 234", 1234),
    ],
)
def test_numbers(cell, number):
    assert parse_number(cell) == number


@pytest.mark.parametrize("cell", ["nan", "1e999", "n/a", "1_0", "1,234"])
def test_a_doubtful_number_names_its_line_and_value(saved, cell):
    with read_table(saved(f'id,rating\n1,"{cell}"\n')) as table, pytest.raises(TactfulError) as raised:
        table.number(next(iter(table)), "rating")
    assert f"line 2: '{cell}'" in str(raised.value)


def test_semicolons_settle_a_comma(saved):
    with read_table(saved("id;rating\n1;1,234\n2;\n")) as table:
        assert [table.number(row, "rating") for row in table] == [1.234, None]


def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path):
    formulas, others = (
        ["=1+1", " =A1", "+A1", "-2+3", "@SUM(A1)", "\tx"],
        ["-1.5", "-1,5", "+2", "a=b", -0.25],
    )
    with write_table(tmp_path / "file.csv") as writer:
        for cell in formulas + others:
            writer.write({"=name": cell})
    with (tmp_path / "file.csv").open(newline="") as file:
        cells = [row[0] for row in csv.reader(file)]
    assert cells == [f"'{cell}" for cell in ["=name", *formulas]] + [str(cell) for cell in others]


def test_an_unknown_output_suffix_is_refused(tmp_path):
    with pytest.raises(TactfulError, match=r"\.csv"), write_table(tmp_path / "file.doc"):
        pass


def test_gzip_past_the_limit_is_refused_before_its_first_row(saved):
    path = saved(gzip.compress(b"text\n") + gzip.compress(b"a\n" * 5_000_000) * 11, "file.csv.gz")
    with pytest.raises(TactfulError, match="limit for unpacked size"), read_table(path):
        pass


def test_csv_under_the_name_of_a_workbook(saved):
    assert texts_of(saved("id\twords\n1\ta\n", "file.xlsx"), "words") == ["a"]


@pytest.mark.parametrize("padding", [0, MAX_ROW_CHARACTERS // 2 + 1])
def test_rows_inside_one_json_object(saved, padding):
    tickets = [{"body": text, "log": "x" * padding} for text in "ab"]
    path = saved(json.dumps({"tags": ["x"], "tickets": tickets, "next": {"page": 2}}, indent=1), "file.json")
    assert texts_of(path) == ["a", "b"]
    with pytest.raises(TactfulError, match="not valid JSON"):
        texts_of(saved(path.read_text()[:-2], "file.json"))


@pytest.mark.parametrize(
    "content", ['{"replies": [{"text": "b"}], "text": "a"}', '{"turns": [{"text": "b"}]}\n{"text": "a"}']
)
def test_a_row_that_holds_an_array_is_still_a_row(saved, content):
    assert texts_of(saved(content, "file.json"))[-1] == "a"
