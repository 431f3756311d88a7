"""Writes records as Parquet. A column keeps the input's type, or gets one that holds all its values."""

import json
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tactful.errors import require
from tactful.files.formats import Sink, WriteRecord
from tactful.files.spool import Records, no_room, scratch_file
from tactful.files.values import to_cell, to_utf8

_BATCH_ROWS = 500
_GROUP_BYTES = 4_000_000
_MAX_TYPE_LENGTH, _MAX_TYPE_DEPTH = 5000, 30
# Arrow's own errors derive from these.
_MISFIT = (ValueError, TypeError, OverflowError, NotImplementedError)
# Spark and Avro would believe their own copy of the schema, and miss the new columns.
_OTHER_SCHEMAS = (b"org.apache.spark.sql.parquet.row.metadata", b"parquet.avro.schema", b"avro.schema")


class _Misfit(Exception):
    """The values of the column named do not fit its type."""


@dataclass
class Details:
    """What a Parquet file holds besides its values and their types."""

    schema: Any
    columns: Sequence[str]
    categories: dict[str, Any] = field(default_factory=dict)  # in their order, the unused ones too

    def note_categories(self, batch: Any) -> None:
        import pyarrow as pa

        for name, column in zip(self.columns, batch.columns, strict=False):
            if pa.types.is_dictionary(column.type):
                known = self.categories.setdefault(name, column.dictionary)
                if not known.equals(column.dictionary):
                    self.categories[name] = pa.concat_arrays([known, column.dictionary]).unique()


@contextmanager
def write_parquet(sink: Sink, details: Details | None = None) -> Iterator[WriteRecord]:
    require("pyarrow.parquet", "parquet")
    if details and list(details.columns) != details.schema.names:
        sink.cannot_keep("its repeated or padded column names")
    with scratch_file() as file:
        records = Records(file, sink.columns)
        yield records.write
        renamed = _renamed(records.columns, sink.origin.types)
        types = _types(records, {renamed.get(name, name): kind for name, kind in sink.origin.types.items()})
        categories = {renamed.get(k, k): v for k, v in details.categories.items()} if details else {}
        while True:
            batches = (
                [
                    _array([row.get(name) for row in batch], name, types[name], categories.get(name))
                    for name in types
                ]
                for batch in _batches(records)
            )
            with scratch_file() as trial:
                try:
                    _write(trial, batches, _schema(types, details.schema if details else None, renamed))
                except _Misfit as misfit:
                    if details and misfit.args[0] in details.columns:
                        sink.cannot_keep(f"the type of its column {misfit.args[0]!r}")
                    types[misfit.args[0]] = None
                    continue
                except OSError as error:
                    raise no_room(error) from error
                trial.seek(0)
                shutil.copyfileobj(trial, sink.stream)
                return


def align_schemas(paths: Sequence[Path]) -> None:
    """Give the files of a folder one schema. Other programs take the first file's for them all."""
    parquet = require("pyarrow.parquet", "parquet")
    schemas = [parquet.read_schema(path) for path in paths]
    types: dict[str, Any] = {}
    for each in (each for schema in schemas for each in schema):
        types[each.name] = _widened(types.get(each.name, each.type), each.type)

    def widened(batch: Any, name: str) -> Any:
        if name not in batch.schema.names:
            return _array([None] * len(batch), name, types[name])
        column = batch[name]
        return column if column.type == types[name] else _array(column.to_pylist(), name, types[name])

    for path, schema in zip(paths, schemas, strict=True):
        if None not in types.values() and types != {each.name: each.type for each in schema}:
            aligned = path.with_name(f".{path.name}")
            with parquet.ParquetFile(path) as old, aligned.open("wb") as new:
                batches = ([widened(batch, name) for name in types] for batch in old.iter_batches(64))
                try:
                    _write(new, batches, _schema(types, schema, {}))
                except _Misfit:
                    new.truncate(0)
            if aligned.stat().st_size:
                aligned.replace(path)
            aligned.unlink(missing_ok=True)


def _renamed(columns: Sequence[str], own: Collection[str]) -> dict[str, str]:
    """The input's columns that have made way for one of the command's."""
    renamed = {}
    for name in own:
        new = f"input_{name}"
        while new in own:
            new = f"input_{new}"
        if new in columns and not name.startswith("input_"):
            renamed[name] = new
    return renamed


def _schema(types: Mapping[str, Any], old: Any, renamed: Mapping[str, str]) -> Any:
    """With the metadata of the `old` schema, where pandas keeps its index and its own types."""
    import pyarrow as pa

    known = {renamed.get(each.name, each.name): each for each in old or ()}
    fields = [
        known[name].with_name(name)
        if name in known and known[name].type == kind
        else pa.field(to_utf8(name), pa.string() if kind is None else kind)
        for name, kind in types.items()
    ]
    metadata = dict(old.metadata or {}) if old else {}
    if list(types) != list(known):
        metadata = {key: value for key, value in metadata.items() if key not in _OTHER_SCHEMAS}
    if renamed and b"pandas" in metadata:
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            frame = json.loads(metadata[b"pandas"])
            frame["index_columns"] = [renamed.get(str(each), each) for each in frame["index_columns"]]
            for column in frame["columns"]:
                column |= {key: renamed.get(column[key], column[key]) for key in ("name", "field_name")}
            metadata[b"pandas"] = json.dumps(frame)
    return pa.schema(fields, metadata or None)


def _batches(records: Iterable[Mapping[str, Any]]) -> Iterator[list[Mapping[str, Any]]]:
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += sum(len(value) for value in record.values() if isinstance(value, str | bytes))
        if len(batch) == _BATCH_ROWS or size > _GROUP_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _types(records: Records, declared: Mapping[str, Any]) -> dict[str, Any]:
    """The type of each column, or None where only text can hold its values."""
    import pyarrow as pa

    columns = records.columns
    inferred = {name: pa.null() for name in columns if declared.get(name) is None}
    for batch in _batches(records) if inferred else ():
        for name, known in inferred.items():
            try:
                inferred[name] = _widened(known, pa.array([record.get(name) for record in batch]).type)
            except _MISFIT:
                inferred[name] = None
    for name, known in inferred.items():
        # Parquet has no empty struct, and objects with endless different keys would each make a column.
        spelled = str(known)
        if "struct<>" in spelled or len(spelled) > _MAX_TYPE_LENGTH or spelled.count("<") > _MAX_TYPE_DEPTH:
            inferred[name] = None
    return {name: inferred[name] if name in inferred else declared[name] for name in columns}


def _widened(known: Any, found: Any) -> Any:
    import pyarrow as pa

    if known is None or known == found:
        return known
    try:
        schemas = [pa.schema([("value", each)]) for each in (known, found)]
        widened = pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except _MISFIT:
        return None
    return widened if len(str(widened)) <= _MAX_TYPE_LENGTH else None


def _write(stream: Any, batches: Iterable[list[Any]], schema: Any) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    with ParquetWriter(stream, schema) as writer:
        group: list[Any] = []
        for arrays in batches:
            group.append(pa.record_batch(arrays, schema=schema))
            if sum(each.nbytes for each in group) > _GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group, schema))
                group = []
        if group:
            writer.write_table(pa.Table.from_batches(group, schema))


def _array(values: list[Any], name: str, kind: Any, categories: Any = None) -> Any:
    import pyarrow as pa
    import pyarrow.compute

    try:
        if kind is None or (pa.types.is_timestamp(kind) and any(isinstance(value, str) for value in values)):
            cells = [None if value is None else to_utf8(to_cell(value)) for value in values]
            return pa.array(cells, pa.string()).cast(pa.string() if kind is None else kind)
        if categories is not None:
            indices = pyarrow.compute.index_in(pa.array(values, kind.value_type), categories)
            if indices.null_count == values.count(None):
                return pa.DictionaryArray.from_arrays(
                    indices.cast(kind.index_type), categories, ordered=kind.ordered
                )
        array = pa.array(values, kind)
        return array if array.type == kind else array.cast(kind)
    except _MISFIT:
        if kind is None:
            raise
        raise _Misfit(name) from None
