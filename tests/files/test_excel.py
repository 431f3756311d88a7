import io
import re
import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH

from tactful.errors import TactfulError
from tactful.files.tables import TEXT_NAMES, Upload, read_table, table_bytes, write_table
from tactful.files.workbook import writer
from tactful.files.workbook.shown import shown


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def saved(tmp_path):
    def save(book):
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def fields_of(path):
    with read_table(path, TEXT_NAMES) as table:
        return [row.fields for row in table]


def copy(path, to):
    with read_table(path, TEXT_NAMES) as table, write_table(to, origin=table.origin) as output:
        for row in table:
            output.amend(row, {})
    return to


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (7, "000", "007"),
        (7.0, "General", "7"),
        (0.1 + 0.2, "General", "0.3"),
        (123456789012345, "General", "123456789012345"),
        (2.5, "0", "2.5"),
        (0.12345, "0%", "0.12345"),
        (1.5, "0.00", "1.50"),
        (1.5, "0.##", "1.5"),
        (-0.001, "0.0", "-0.001"),
        (0.125, "0.0%", "12.5%"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (-1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "($1,234.50)"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (5, '0 "days"', "5 days"),
        (2125550100, "[<=9999999]###-####;(###) ###-####", "(212) 555-0100"),
        (12300, "0.00E+00", "1.23E+04"),
        (1.25, "# ?/?", "1.25"),
        (42, "@", "42"),
        (datetime(2024, 5, 1), "dd/mm/yyyy", "2024-05-01"),
        (datetime(2024, 5, 1), "[$-409]mmmm", "2024-05-01"),
        (datetime(2024, 5, 1, 12), "m/d/yy", "2024-05-01 12:00:00"),
        (time(18), "h:mm AM/PM", "18:00:00"),
        (timedelta(1.5), "[h]:mm", "36:00:00"),
    ],
)
def test_a_number_as_its_format_shows_it(value, code, text):
    assert shown(value, code) == text


@pytest.mark.parametrize("from_1904", [False, True])
def test_cells_are_read_as_text_and_written_back_as_they_were(saved, tmp_path, from_1904):
    values = [
        7,
        "007",
        date(2024, 5, 1),
        datetime(2024, 5, 1, 9, 30),
        time(9),
        timedelta(hours=30),
        True,
        3.456,
    ]
    book = workbook(Tickets=[list("abcdefgh"), values])
    book.active["A2"].number_format, book.active["H2"].number_format = "000", "0.0"
    if from_1904:
        book.epoch = MAC_EPOCH
    path = saved(book)
    with read_table(path) as table:
        (row,) = table
        assert table.number(row, "h") == 3.456
        with pytest.raises(TactfulError, match="not a number"):
            table.number(row, "c")
    texts = ["007", "007", "2024-05-01", "2024-05-01 09:30:00", "09:00:00", "30:00:00", "TRUE", "3.456"]
    assert list(row.fields.values()) == texts
    before, after = (
        openpyxl.load_workbook(each)["Tickets"][2] for each in (path, copy(path, tmp_path / "a.xlsx"))
    )
    assert [(c.value, c.number_format) for c in after] == [(c.value, c.number_format) for c in before]


def test_a_table_under_a_title_and_away_from_the_edge(saved):
    bold = CellRichText("Send ", TextBlock(InlineFont(b=True), "it"))
    rows = [
        ["Tickets, May"],
        [],
        [None, "Intent", " Text "],
        [None, "ask", bold],
        [],
        [None, None, "a_x000D_\nb"],
    ]
    book = workbook(Sheet=rows)
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("B4:B6")
    with read_table(saved(book), TEXT_NAMES) as table:
        assert [(row.line, row.fields) for row in table] == [
            (4, {"Intent": "ask", "Text": "Send it"}),
            (6, {"Intent": "ask", "Text": "a\r\nb"}),
        ]
        assert "line 3 is read as the header" in table.notes[0]


def test_the_sheet_with_the_messages_is_found(saved):
    book = workbook(
        About=[["Exported today"]], Old=[["text"], ["old"]], Empty=[], New=[["id", "text"], [1, "a"]]
    )
    book["Old"].sheet_state = "hidden"
    assert fields_of(saved(book)) == [{"id": "1", "text": "a"}]


def test_between_two_likely_sheets_the_user_chooses(saved):
    path = saved(workbook(May=[["text"], ["a"]], June=[["text"], ["b"]]))
    with pytest.raises(TactfulError, match=r"'May', 'June'.*book\.xlsx#May"):
        fields_of(path)
    assert fields_of(f"{path}#june") == [{"text": "b"}]
    with pytest.raises(TactfulError, match=r"no sheet named 'July'.*'May', 'June'"):
        fields_of(f"{path}#July")


def test_formulas_are_not_replaced_by_their_results(saved):
    path = saved(workbook(A=[["text"], ["a"]], B=[["=1+1"]]))
    before = path.read_bytes()
    with pytest.raises(TactfulError, match="formulas"):
        copy(path, path)
    assert path.read_bytes() == before


def edited(path, old, new):
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as original, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in original.namelist():
            content = original.read(name)
            archive.writestr(name, re.sub(old, new, content) if "sheet1" in name else content)
    return Upload("book.xlsx", packed.getvalue())


def test_a_formula_is_read_as_its_saved_result(saved):
    path = saved(workbook(Sheet=[["text", "sum"], ["a", "=1+1"]]))
    with read_table(path) as table:
        assert "B2 has no saved result" in next(iter(table)).error
    assert fields_of(edited(path, b"</f><v[^c]*", b"</f><v>2</v></"))[0]["sum"] == "2"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "document type"),
        (b"<sheetData>", b"<sheetData>" + b"<a>" * 10_000, "not a sound"),
        (b'r="A2"', b'r="AAAAAAA2"', "not a sound"),
        (b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A3:XFD99999"/></mergeCells>', "merged"),
    ],
    ids=["entities", "nesting", "column", "merges"],
)
def test_an_unsound_sheet_is_refused(saved, old, new, cause):
    with pytest.raises(TactfulError, match=cause):
        fields_of(edited(saved(workbook(Sheet=[["text"], ["a"]])), old, new))


def test_a_workbook_past_the_unpacked_limit_is_refused(saved):
    path = saved(workbook(Sheet=[["text"]]))
    with pytest.raises(TactfulError, match="limit for unpacked size"):
        fields_of(edited(path, b"<sheetData>", b"<sheetData>" + b" " * 101_000_000))


def test_formulas_stay_text_and_numbers_stay_numbers():
    values = ["=1+1", "@SUM(A1)", "-2", "007", " a\r\nb ", -0.25, 12, True, 10**17 + 1, date(2024, 5, 1)]
    sheet = openpyxl.load_workbook(
        io.BytesIO(table_bytes([{"=a": value} for value in values], "xlsx"))
    ).active
    assert [cell.value for cell in sheet["A"]] == ["=a", *values[:-2], str(10**17 + 1), datetime(2024, 5, 1)]
    assert "f" not in {cell.data_type for cell in sheet["A"]}


def test_a_text_too_long_for_a_cell_goes_on_in_the_next():
    content = table_bytes([{"text": "ab" * 20_000, "n": 1}, {"text": "c", "n": 2}], "xlsx")
    header, first, second = openpyxl.load_workbook(io.BytesIO(content)).active.values
    assert (header, second) == (("text", "text (part 2)", "n"), ("c", None, 2))
    assert first[0] + first[1] == "ab" * 20_000


def test_more_rows_than_a_sheet_holds_are_refused(monkeypatch):
    monkeypatch.setattr(writer, "MAX_ROWS", 3)
    table_bytes([{"text": "a"}] * 2, "xlsx")
    with pytest.raises(TactfulError, match="at most 3 rows"):
        table_bytes([{"text": "a"}] * 3, "xlsx")
