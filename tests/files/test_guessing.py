"""A reader says what it read, and asks where it cannot tell."""

from pathlib import Path

import pytest

from tactful._guards import one_run
from tactful.errors import TactfulError
from tactful.files.tables import TEXT_NAMES, Upload, read_table

DATA = Path(__file__).parents[1] / "data" / "files"


def read(path, column=None, **options):
    path = Upload("file.csv", path.encode()) if isinstance(path, str) else path
    with read_table(path, [column or "text"]) as table:
        found = table.text_column(column, **options)
        return [table.text(row, found) for row in table], table


def test_a_reading_names_the_file_sheet_column_and_encoding():
    texts, table = read(DATA / "tab_delimited.txt")
    assert texts[3] == "Thank you so much for the “report”.\nIt’s lovely; really."
    assert str(table.reading) == f"{DATA / 'tab_delimited.txt'}, column 'Message', encoding cp1252"
    reading = read(DATA / "two_sheets.xlsx#Tickets")[1].reading
    assert (reading.sheet, reading.column, reading.encoding) == ("Tickets", "Message", None)


def test_a_guess_is_told_even_if_it_comes_late_and_nobody_asks():
    told = []
    with one_run(told.append):
        assert read(Upload("a.txt", b"plain\n" * 40_000 + b"\xa3"))[0][-1] == "£"
    assert "is read as Windows-1252" in told[0]


@pytest.mark.parametrize(
    "table",
    [DATA / "amounts.csv", "text\n$1.50\n2 EUR\nn/a\n-3%\n", "body\n2024-05-01\n2024-05-02T09:00Z\n1/2/24\n"],
)
def test_a_column_of_numbers_is_not_messages(table):
    with pytest.raises(TactfulError, match="not messages"):
        read(table)


def test_a_few_numbers_among_messages_are_messages():
    assert len(read("text\n1\n2\n3\nyes\n")[0]) == 4


@pytest.mark.parametrize(
    ("table", "asked"),
    [
        (DATA / "two_columns.csv", "'Description' and 'Comment'.*--column"),
        ("Notes,Reply\nIt is still broken.,We are on it.\n", "'Notes' and 'Reply'"),
        (DATA / "two_sheets.xlsx", "'Tickets', 'Canned replies'"),
    ],
)
def test_where_two_could_be_the_text_it_asks(table, asked):
    with pytest.raises(TactfulError, match=asked):
        read(table)


def test_a_subject_or_a_column_with_another_use_is_no_rival():
    assert read("subject,body\nAbout the late order,Send it.\n")[0] == ["Send it."]
    assert read("note,body\nWhere is it?,Send it.\n", besides=["note"])[0] == ["Send it."]


@pytest.mark.parametrize(
    "content",
    [
        '"Hi, send it."\nDo it now.\n',
        "Hi, send it.\nDo it now.\n",
        '1,"Hi, send it.",2024-05-01\n2,Do it now.,2024-05-02\n',
    ],
)
def test_a_table_with_no_header_loses_no_message(content):
    texts, table = read(content)
    assert texts == ["Hi, send it.", "Do it now."] and "has no header" in table.notes[0]


def test_a_spreadsheets_list_of_messages():
    assert read(DATA / "no_header.csv")[0][0] == "Could you please send me the report? Thanks!"


def test_a_text_file_that_is_a_table_with_unknown_names():
    assert read(Upload("a.txt", b"Nr\tSaid\n1\tGo.\n2\tStop.\n"), "Said")[0] == ["Go.", "Stop."]
    with pytest.raises(TactfulError, match="'Nr', 'Said'"):
        read(Upload("a.txt", b"Nr\tSaid\n1\tGo.\n2\tStop.\n"))


def test_stray_quotes_swallow_no_rows_silently():
    assert read(DATA / "stray_quotes.tsv")[0][:4] == [
        '"Fix it" he said.',
        '"Send it.',
        "Go now.",
        'He said stop."',
    ]
    with read_table(Upload("a.csv", b'id,text\n2,"Send it.\n3,Go.\n4,Stop."\n'), TEXT_NAMES) as table:
        assert len(list(table)) == 1 and "line 2: a quote joins 3 lines" in table.notes[0]
