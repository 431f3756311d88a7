"""What every format must do."""

import gzip
import io
import json
import sys

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tactful.errors import TactfulError
from tactful.files.formats import formats
from tactful.files.rows import MAX_ROW_CHARACTERS
from tactful.files.tables import Upload, read_table, table_bytes, write_table

# Rasa YAML holds only one-line examples with intents, and is read whole. It has tests of its own.
GENERAL = [name for name, each in formats().items() if name != "rasa" and each.write and not each.is_folder]


def for_formats(wanted):
    needs = {"parquet": [pytest.mark.needs_module("pyarrow")]}
    names = [name for name in GENERAL if wanted(formats()[name])]
    return pytest.mark.parametrize("name", [pytest.param(name, marks=needs.get(name, [])) for name in names])


every_format = for_formats(lambda each: True)
every_text_format = for_formats(lambda each: not each.signature)
every_binary_format = for_formats(lambda each: each.signature)
every_table_format = for_formats(lambda each: each.has_fields)
reusing_tmp_path = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def write(path, name, records):
    with write_table(path, name, exact_csv=True) as writer:
        for record in records:
            writer.write(record)
    return path


def read(path, name=None):
    with read_table(path, ["text"], name) as table:
        return list(table)


@every_text_format
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, name, encoding, line_end):
    record = {"text": "It’s 5 € at the café"}
    path = write(tmp_path / "file", name, [record])
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", line_end).encode(encoding))
    assert [(row.fields, row.error) for row in read(path, name)] == [(record, None)]


@every_format
def test_a_failed_write_leaves_the_old_file(tmp_path, name):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), write_table(path, name) as writer:
        writer.write({"text": "new"})
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@every_text_format
def test_output_is_utf8_whatever_the_values(tmp_path, name):
    path = write(tmp_path / "file", name, [{"text": "a\ud83d\x00🙂", "n": float("nan"), "m": [float("inf")]}])
    content = path.read_text(encoding="utf-8")
    assert "🙂" in content and "NaN" not in content and "Infinity" not in content


@every_format
def test_a_row_over_the_limit_is_refused(tmp_path, name):
    path = write(tmp_path / "file", name, [{"text": "a" * (MAX_ROW_CHARACTERS + 1)}])
    with pytest.raises(TactfulError, match="over the limit"):
        read(path, name)


@every_format
@reusing_tmp_path
@example(parts=[b'sep="\ntext'])
@example(parts=[b"sep=\r\ntext"])
@given(
    st.lists(
        st.sampled_from([*(bytes([byte]) for byte in b'",;\t\r\n{}[]:\\ a1\0\xff\xe9'), b"text", b"sep="])
    )
)
def test_any_bytes_give_rows_or_a_clear_error(tmp_path, name, parts):
    path = tmp_path / "file"
    path.write_bytes(b"".join(parts))
    try:
        lines = [row.line for row in read(path, name)]
    except TactfulError as error:
        assert str(path) in str(error)
    else:
        assert lines == sorted(lines)


@every_table_format
@reusing_tmp_path
@given(st.lists(st.text(st.sampled_from('",;\t\r\n =-a0é🙂\x1b\u2028\\') | st.characters(codec="utf-8"))))
def test_text_ids_and_order_survive(tmp_path, name, texts):
    records = [{"id": f"00{n}", "text": text} for n, text in enumerate([*texts, "NA", "null", ""])]
    path = write(tmp_path / f"file{formats()[name].suffixes[0]}", None, records)
    assert [(row.fields, row.error) for row in read(path)] == [(record, None) for record in records]


@every_table_format
def test_a_late_field_and_nested_values_are_kept(tmp_path, name):
    path = write(tmp_path / "file", name, [{"text": "a"}, {"text": "b", "tags": {"x": [1]}}])
    tags = read(path, name)[1].fields["tags"]
    assert (json.loads(tags) if isinstance(tags, str) else tags) == {"x": [1]}


@every_table_format
def test_no_rows_is_a_valid_file(tmp_path, name):
    with read_table(write(tmp_path / "file", name, []), format=name) as table:
        assert (table.text_column(), list(table)) == ("text", [])


@every_table_format
def test_the_first_row_comes_before_the_file_is_read(tmp_path, name):
    path = write(tmp_path / "file", name, ({"id": n, "text": "word " * 40} for n in range(5000)))
    with read_table(path, format=name) as table:
        table.text_column()
        next(iter(table))
        assert table.fraction_read() < 0.2


@every_table_format
def test_an_upload_is_read_from_its_bytes_and_its_name_is_never_opened(tmp_path, name):
    on_disk = write(tmp_path / f"file{formats()[name].suffixes[0]}", name, [{"text": "on disk"}])
    upload = Upload(str(on_disk), table_bytes([{"text": "in memory"}], name))
    assert [row.fields for row in read(upload)] == [{"text": "in memory"}]


@every_text_format
def test_gzip_is_written_by_name_and_read_by_content(tmp_path, name):
    records = [{"text": "café"}]
    plain, packed = write(tmp_path / "plain", name, records), write(tmp_path / "packed.gz", name, records)
    assert gzip.decompress(packed.read_bytes()) == plain.read_bytes()
    assert read(packed.rename(tmp_path / "renamed"), name) == read(plain, name)


@every_binary_format
def test_a_binary_file_is_known_by_its_content_even_in_a_pipe(tmp_path, monkeypatch, name):
    content = table_bytes([{"text": "a"}], name)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content))))
    for source in (None, Upload("wrong.csv", content), Upload("packed", gzip.compress(content))):
        assert [row.fields for row in read(source)] == [{"text": "a"}]


@every_binary_format
def test_a_binary_file_takes_any_value(name):
    record = {"text": "a\ud83d\x00🙂", "n": float("nan"), "m": [float("inf")], "big": 10**30, "none": {}}
    fields = read(Upload("file", table_bytes([record], name)))[0].fields
    assert (fields["text"], fields["big"], fields["none"]) == ("a\ufffd\x00🙂", str(10**30), "{}")


@every_binary_format
@given(st.integers(5), st.integers(0, 255), st.booleans())
def test_a_damaged_binary_file_gives_rows_or_a_clear_error(name, place, byte, cut):
    content = table_bytes([{"id": n, "text": "a"} for n in range(3)], name)
    place = 5 + place * 7919 % (len(content) - 5)
    damaged = content[:place] + (b"" if cut else bytes([byte]) + content[place + 1 :])
    try:
        assert len(read(Upload("the file", damaged))) <= 3
    except TactfulError as error:
        assert "the file" in str(error)
