"""A folder of files that make one table, as Spark, Ray and data warehouses write it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tactful._guards import note_input
from tactful.errors import TactfulError
from tactful.files.folders import data_files
from tactful.files.formats import Format, Sink, WriteRecord, format_of
from tactful.files.parquet_writer import align_schemas
from tactful.files.rows import TEXT, Amended, Contents, Origin, Row
from tactful.files.source import Source, open_source
from tactful.files.streams import saving

_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
# Every command adds one of these to a row.
_RESULTS = {"warnings", "style", "confidence"}


def parts_format(source: Source, chosen: Format | None, output: Path | None) -> Format:
    """The format of the files, made to read them all. An earlier run's `output` is not one of them."""
    assert source.folder
    folder, files = source.folder, _without_output(source.folder, data_files(source.folder), output)
    kinds = {kind.name: kind for path in files if (kind := format_of(path)) and kind.has_fields}
    if chosen is None and len(kinds) > 1:
        raise TactfulError(
            f"{folder} holds files of several formats: {', '.join(kinds)}. Choose one with --input-format."
        )
    chosen = chosen or next(iter(kinds.values()), None)
    parts = [path for path in files if format_of(path) is chosen] or files
    if chosen is None or not parts:
        raise TactfulError(
            f"Cannot read {folder}: the folder holds no table and no ConvoKit corpus. "
            "Name a file, or give the format of its files with --input-format."
        )
    if others := sorted(set(files) - set(parts)):
        more = f" and {len(others) - 3:,} more" * (len(others) > 3)
        source.notes.append(
            f"{folder}: not {chosen.name}, so not read: {', '.join(map(str, others[:3]))}{more}."
        )
    for part in parts:
        note_input(folder / part)
    return replace(chosen, read=partial(_read, chosen, parts), is_folder=True)


def _without_output(folder: Path, files: list[Path], output: Path | None) -> list[Path]:
    """Only its columns tell an earlier output from an input that -o names by mistake."""
    if output is None or not output.exists() or folder.resolve() not in output.resolve().parents:
        return files
    inside = output.resolve().relative_to(folder.resolve())
    written = [path for path in files if path.is_relative_to(inside)]
    others = [path for path in files if not path.is_relative_to(inside)]
    table = next((path for path in others if (kind := format_of(path)) and kind.has_fields), None)
    if not (written and table):
        return files
    earlier, given = _columns(folder / written[0]), _columns(folder / table)
    return others if earlier > given and earlier & _RESULTS else files


def _columns(path: Path) -> set[str]:
    format = format_of(path)
    with suppress(TactfulError), open_source(path, as_input=False) as source:
        rows = islice(format.read(source, [TEXT]).rows, 100) if format else ()
        return {name for row in rows if not row.error for name in row.fields}
    return set()


def _partition(part: Path) -> dict[str, str | None]:
    """The columns that a path such as year=2024/part-0.parquet holds."""
    pairs = (name.split("=", 1) for name in part.parts[:-1] if "=" in name[1:])
    return {unquote(key): None if value == _NO_VALUE else unquote(value) for key, value in pairs}


def _read(format: Format, parts: list[Path], source: Source, expect: Sequence[str]) -> Contents:
    assert source.folder
    folder, finished = source.folder, 0
    origin = Origin(parts=tuple(part.as_posix() for part in parts))
    in_paths = tuple(dict.fromkeys(name for part in parts for name in _partition(part)))
    opened = source.resources.enter_context(ExitStack())

    def open_part(part: Path) -> Contents:
        opened.close()
        inner = opened.enter_context(source.part(folder / part))
        contents = format.read(inner, expect)
        for name, kind in contents.origin.types.items():
            origin.types[name] = kind if origin.types.get(name, kind) == kind else None
        if format.write:
            origin.part_origins[part.as_posix()] = replace(contents.origin, saved=inner.saved)
        return replace(contents, fraction_read=contents.fraction_read or inner.fraction_read)

    current = open_part(parts[0])

    def rows() -> Iterator[Row]:
        nonlocal current, finished
        for finished, part in enumerate(parts):
            current = open_part(part) if finished else current
            extra, name = _partition(part), part.as_posix()
            for row in current.rows:
                missing = {key: value for key, value in extra.items() if key not in row.fields}
                yield replace(row, fields=row.fields | missing, part=name)

    def fraction_read() -> float:
        return (finished + ((current.fraction_read and current.fraction_read()) or 0)) / len(parts)

    # An empty first file says nothing about the columns.
    columns = tuple(dict.fromkeys((*current.columns, *in_paths))) if current.columns else None
    return replace(current, rows=rows(), columns=columns, fraction_read=fraction_read, origin=origin)


class PartWriter:
    """Writes each record to a file named like the one that its row came from. Rows come in order."""

    def __init__(self, sink: Sink) -> None:
        assert sink.folder and sink.path
        self._sink, self._folder, self._final = sink, sink.folder, sink.path
        self._waiting, self._open = iter(sink.origin.parts), ExitStack()
        self._part: str | None = None

    def __enter__(self) -> WriteRecord:
        return self._write_record

    def __exit__(self, *problem: Any) -> None:
        self._open.__exit__(*problem)
        if problem[0] is None:
            with closing(self._open):
                for part in self._waiting:
                    self._start(part)
            if self._sink.format.name == "parquet":
                align_schemas([self._folder / part for part in self._sink.origin.parts])

    def _write_record(self, record: Mapping[str, Any]) -> None:
        assert isinstance(record, Amended)
        row = record.row
        while row.part != self._part:
            self._start(next(self._waiting))
        if in_path := self._in_path:
            # A column that only repeats the path stays in the path.
            fields = {name: value for name, value in row.fields.items() if in_path.get(name, self) != value}
            record = Amended(replace(row, fields=fields), record.added, record.changed, record.renamed)
        self._write(record)

    def _start(self, part: str) -> None:
        self._open.close()
        path, whole = self._folder / part, self._sink.origin
        path.parent.mkdir(parents=True, exist_ok=True)
        self._part, self._in_path = part, _partition(Path(part))
        origin = replace(whole.part_origins.pop(part), format=whole.format, text=whole.text)
        file = self._open.enter_context(path.open("wb"))
        like = origin.saved if self._sink.in_place else None
        stream = self._open.enter_context(saving(file, self._final / part, like))
        columns = [name for name in self._sink.columns if name not in self._in_path]
        sink = replace(self._sink, stream=stream, columns=columns, origin=origin, folder=None)
        self._write = self._open.enter_context(replace(sink, path=self._final / part).open())
