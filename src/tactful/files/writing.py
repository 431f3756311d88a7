"""Writes records in any format."""

import io
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tactful._guards import is_stream, refuse_input, refuse_read_only
from tactful._storage import atomic_folder
from tactful.errors import TactfulError
from tactful.files.folders import data_files
from tactful.files.formats import (
    Format,
    Sink,
    WriteRecord,
    format_named,
    format_of,
    formats,
    is_gzip_name,
    plain_suffix,
    would_lose,
)
from tactful.files.formats.convokit import utterance_file
from tactful.files.parts import PartWriter
from tactful.files.rows import ERROR, Amended, Origin, Row
from tactful.files.streams import open_output


@dataclass(frozen=True, slots=True)
class Writer:
    """`write` takes a record that stands alone. An output in its input's own format needs `amend`."""

    write: WriteRecord
    _added: set[str] = field(default_factory=set)

    def amend(self, row: Row, added: Mapping[str, Any], changed: Mapping[str, Any] | None = None) -> None:
        self._added.update(added.keys() - {ERROR})
        self.write(Amended(row, added, changed, reserved=self._added))


def output_format(path: Path | None, name: str | None = None) -> Format:
    """The format named, else the one for the file's suffix. Standard output and bare names get JSON Lines."""
    found = format_named(name, "--format") if name else format_of(path)
    if (found is None and path and plain_suffix(path)) or (found and not found.write):
        known = ", ".join(suffix for each in formats().values() if each.write for suffix in each.suffixes[:1])
        kind = found.name if found else path and plain_suffix(path)
        raise TactfulError(f"Cannot write a {kind} file. Give -o a name that ends in one of: {known}.")
    if found and found.signature and path and is_gzip_name(path):
        raise TactfulError(f"{found.name} files are packed already. Take {path.suffix} off the name.")
    if path and path.suffix.lower() == ".xlsm":
        raise TactfulError("Cannot write a workbook with macros. Give -o a name that ends in .xlsx.")
    return found or formats()["jsonl"]


def format_for(path: Path | None, name: str | None, origin: Origin, piped: str | None = None) -> Format:
    """The format of the results of `origin`. `piped` is for a name with no suffix, or no name."""
    if origin.format and _mirrors_folder(path, name, origin):
        return formats()[origin.format]
    if name is None and origin.has_fields and origin.is_at(path) and not origin.log_ending:
        # A table keeps its format, whatever it is called.
        if not formats()[str(origin.format)].write:
            raise would_lose(path, "all but the text of its messages")
        name = origin.format
    return output_format(path, name or (None if path and plain_suffix(path) else piped))


def _mirrors_folder(path: Path | None, name: str | None, origin: Origin) -> bool:
    """Whether the output is a folder like the input."""
    if path is None or path == Path("-") or not (origin.corpus or origin.parts):
        return False
    same_format = (name is None or name.lower() == origin.format) and formats()[str(origin.format)].write
    return bool(same_format) and (path.is_dir() or not (path.suffix or path.exists()))


def is_in_place(path: Path | None, format: Format, origin: Origin) -> bool:
    """The input may be the output, but only if the output then holds all of it."""
    if path is None or path == Path("-"):
        # With `>> input`, a run would read its own results for ever.
        with suppress(OSError, AttributeError):
            refuse_input(sys.stdout.fileno())
        return False
    if is_stream(path):
        return False
    # `cat a.csv | ...` does not tell which file it came from.
    named = format_of(path) if origin.identity is None and path.exists() else None
    if origin.has_fields and not format.has_fields and (origin.is_at(path) or (named and named.has_fields)):
        raise would_lose(path, "its columns")
    if origin.has_fields and origin.is_at(path) and format.name != origin.format:
        raise would_lose(path, "its layout")
    return origin.is_at(path)


@contextmanager
def write_table(
    path: Path | str | None,
    format: str | None = None,
    columns: Sequence[str] = (),
    exact_csv: bool = False,
    origin: Origin | None = None,
    row_for_row: bool = True,
) -> Iterator[Writer]:
    """Write records to a file, or standard output for None. `columns` come first, even with no rows.

    With the `origin` of the input, an output in the same format keeps all that the input holds, and a folder
    gives a folder. `row_for_row` says that each row is written once.
    """
    target, origin = None if path is None or Path(path) == Path("-") else Path(path), origin or Origin()
    chosen, mirrors = format_for(target, format, origin), _mirrors_folder(target, format, origin)
    in_place = is_in_place(target, chosen, origin)
    sink = Sink(io.BytesIO(), chosen, columns, exact_csv, origin, target, in_place, row_for_row)
    if target and (mirrors or chosen.is_folder):
        _check_folder(target, chosen, origin, in_place)
        with atomic_folder(target) as folder:
            sink = replace(sink, folder=folder)
            with sink.open() if chosen.is_folder else PartWriter(sink) as write:
                yield Writer(write)
        return
    if chosen.signature and target is None and sys.stdout is not None and sys.stdout.isatty():
        raise TactfulError(f"A terminal cannot show {chosen.name}. Name a file with -o.")
    # Plain text that becomes a table is a new file, in UTF-8.
    like = origin.saved if in_place and origin.has_fields == chosen.has_fields else None
    like = like or (replace(origin.saved, encoding=None) if in_place else None)
    with open_output(target, like) as stream, replace(sink, stream=stream).open() as write:
        yield Writer(write)


def table_bytes(records: Iterable[Mapping[str, Any]], format: str, columns: Sequence[str] = ()) -> bytes:
    """A whole file in memory, as `write_table` would write it."""
    stream = io.BytesIO()
    with Sink(stream, output_format(None, format), columns).open() as write:
        for record in records:
            write(record)
    return stream.getvalue()


def _check_folder(folder: Path, format: Format, origin: Origin, in_place: bool) -> None:
    if not folder.is_dir():
        return
    corpus = utterance_file(folder) if format.is_folder else None
    for file in [corpus] if corpus else [folder / part for part in origin.parts]:
        refuse_read_only(file)
        if not in_place:
            refuse_input(file)
    # Files that are left in a folder would be read later as if they were part of the output.
    tables = (path.as_posix() for path in data_files(folder) if (kind := format_of(path)) and kind.has_fields)
    written = set(origin.parts) if not format.is_folder else set()
    if not corpus and (other := next((name for name in tables if name not in written), None)):
        raise TactfulError(f"{folder} holds other data, such as {other}. Give -o a new or empty folder.")
