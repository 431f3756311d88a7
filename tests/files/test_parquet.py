import json
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest

from tactful.errors import TactfulError
from tactful.files.tables import read_table, write_table

pytestmark = pytest.mark.needs_module("pyarrow")


@pytest.fixture
def pa():
    import pyarrow.parquet

    return pyarrow


def copy(path, to, **added):
    with read_table(path) as table, write_table(to, columns=table.header, origin=table.origin) as output:
        for row in table:
            output.amend(row, added)
    return to


def written(path, records, **options):
    with write_table(path, **options) as output:
        for record in records:
            output.write(record)
    return path


def test_columns_keep_their_types_and_values(tmp_path, pa):
    table = pa.table(
        {
            "id": pa.array([2**63 + 1, None], pa.uint64()),
            "text": pa.array(["007", None], pa.large_string()),
            "rating": pa.array([0.1, 2], pa.float32()),
            "label": pa.array(["a", "b"]).dictionary_encode(),
            "at": pa.array([1_700_000_000_123_456_789, None], pa.timestamp("ns", "Europe/Paris")),
            "second": pa.array([10**18, 0], pa.timestamp("ns")),
            "day": [date(2024, 5, 1), None],
            "clock": [time(9, 30), None],
            "wait": [timedelta(hours=3), None],
            "price": [Decimal("1.50"), None],
            "raw": [b"\xff\x00", b"text"],
            "seen": [[{"on": datetime(2024, 5, 1)}], []],
            "tags": pa.array([[("k", 1)], None], pa.map_(pa.string(), pa.int8())),
        }
    )
    pa.parquet.write_table(table, path := tmp_path / "in.parquet")
    assert pa.parquet.read_table(copy(path, tmp_path / "out.parquet")).equals(pa.parquet.read_table(path))
    first = json.loads(copy(path, tmp_path / "out.jsonl").read_text().splitlines()[0])
    assert (first["id"], first["day"], first["price"], first["raw"]) == (
        2**63 + 1,
        "2024-05-01",
        "1.50",
        "/wA=",
    )
    assert first["seen"] == [{"on": "2024-05-01T00:00:00"}]
    assert ",2024-05-01,09:30:00," in copy(path, tmp_path / "out.csv").read_text()


def test_a_type_is_widened_by_late_rows_or_else_becomes_text(tmp_path, pa):
    early = {"n": 1, "warnings": [], "mixed": 1, "exact": 2**60 + 1}
    late = {"n": 0.5, "warnings": [{"code": "a"}], "mixed": "b", "exact": 0.5, "error": "bad"}
    rows = pa.parquet.read_table(written(tmp_path / "out.parquet", [early] * 1000 + [late])).to_pylist()
    assert rows[0] == early | {"mixed": "1", "exact": str(2**60 + 1), "error": None}
    assert rows[-1] == late | {"exact": "0.5"}


def test_a_renamed_column_takes_its_type_along(tmp_path, pa):
    pa.parquet.write_table(
        pa.table({"politeness": pa.array([1], pa.int8())}), path := tmp_path / "in.parquet"
    )
    with read_table(path) as table:
        written(path, [{"input_politeness": 1, "politeness": 0.5}], origin=table.origin)
    assert pa.parquet.read_schema(path).types == [pa.int8(), pa.float64()]


def test_a_partitioned_folder_gives_one_like_it_with_one_schema(tmp_path, pa):
    import pyarrow.dataset

    pa.parquet.write_to_dataset(
        pa.table({"text": ["a", "b"], "year": [2024, 2025]}), tmp_path / "in", ["year"]
    )
    with read_table(tmp_path / "in") as table, write_table(tmp_path / "out", origin=table.origin) as output:
        for row, tags in zip(table, ([], ["x"]), strict=True):
            assert row.fields["year"] in ("2024", "2025")
            output.amend(row, {"tags": tags})
    assert pyarrow.dataset.dataset(tmp_path / "out", partitioning="hive").to_table().to_pylist() == [
        {"text": "a", "tags": [], "year": 2024},
        {"text": "b", "tags": ["x"], "year": 2025},
    ]


def test_a_file_past_the_unpacked_limit_is_refused(tmp_path, pa):
    table = pa.concat_tables([pa.table({"text": ["a" * 1_000_000]})] * 101)
    pa.parquet.write_table(table, path := tmp_path / "in.parquet", compression="zstd", use_dictionary=False)
    with pytest.raises(TactfulError, match="limit for unpacked size"), read_table(path):
        pass
