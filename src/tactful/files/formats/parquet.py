"""Parquet, from the `parquet` extra. Values keep their types."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from tactful.errors import TactfulError, require
from tactful.files.formats import Format
from tactful.files.header import column_names, repeated_names
from tactful.files.packing import check_growth
from tactful.files.parquet_writer import Details, write_parquet
from tactful.files.rows import MAX_NESTING, MAX_ROW_CHARACTERS, Contents, Origin, Row
from tactful.files.source import Source
from tactful.files.values import TOO_DEEP, to_json

# Few, because a dictionary can hide a very long value behind each of them.
_BATCH_ROWS = 64


def _read(source: Source, expect: Sequence[str]) -> Contents:
    parquet = require("pyarrow.parquet", "parquet")
    stream = source.whole()
    size = stream.seek(0, os.SEEK_END)
    with _reading(source):
        file = parquet.ParquetFile(stream, buffer_size=65_536, pre_buffer=False)
        schema, about = file.schema_arrow, file.metadata
        unpacked = sum(about.row_group(index).total_byte_size for index in range(about.num_row_groups))
    check_growth(source.name, size, unpacked, "save it without compression")
    if any(_depth(kind) >= MAX_NESTING for kind in schema.types):
        raise TactfulError(f"Cannot read {source.name}: {TOO_DEEP}. Flatten it.")
    columns = column_names([name or f"column_{n}" for n, name in enumerate(schema.names, 1)])
    done, details = 0, Details(schema, columns)

    def rows() -> Iterator[Row]:
        nonlocal done
        with _reading(source):
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                details.note_categories(batch)
                large = batch.nbytes > MAX_ROW_CHARACTERS
                for values in zip(*map(_values, batch.columns), strict=True):
                    done += 1
                    if large and len(to_json(values)) > MAX_ROW_CHARACTERS:
                        raise source.too_long(done)
                    yield Row(done, dict(zip(columns, values, strict=False)))

    return Contents(
        rows(),
        columns,
        repeated=repeated_names(schema.names),
        fraction_read=lambda: done / max(about.num_rows, 1),
        origin=Origin(
            types=dict(zip(columns, schema.types, strict=False)),
            write_back=partial(write_parquet, details=details),
        ),
    )


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    from pyarrow import ArrowException

    try:
        yield
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        cause = " ".join(str(error).split())[:120]
        raise TactfulError(
            f"Cannot read {source.name}: it is not a sound Parquet file ({cause}). Export it again."
        ) from None


def _depth(kind: Any) -> int:
    return max((1 + _depth(kind.field(index).type) for index in range(kind.num_fields)), default=0)


def _values(column: Any) -> list[Any]:
    import pyarrow as pa

    kind = column.type
    if pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
        # Older writers do not mark text as text.
        return [_decoded(value) for value in column.to_pylist()]
    if pa.types.is_timestamp(kind) and kind.unit == "ns":
        # Python's times stop at microseconds, so finer ones are kept as text.
        try:
            column = column.cast(pa.timestamp("us", kind.tz))
        except ValueError:
            column = column.cast(pa.string())
    try:
        return list(column.to_pylist())
    except OverflowError:
        # A date outside the years 1 to 9999.
        return list(column.cast(pa.string()).to_pylist())


def _decoded(value: bytes | None) -> str | bytes | None:
    with suppress(UnicodeDecodeError):
        return None if value is None else value.decode()
    return value


FORMAT = Format("parquet", (".parquet", ".pq"), _read, write_parquet, signature=b"PAR1\x15")
