"""JSON Lines: an object or a string on each line."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from tactful.files.formats import Format, Sink, WriteRecord, json_array
from tactful.files.json_rows import as_json, as_typed
from tactful.files.rows import CODE_FENCE, RAW, Amended, Contents, Origin, Row, Typed
from tactful.files.source import Source
from tactful.files.values import DECODER, TOO_DEEP, row_of, to_utf8


def _read(source: Source, expect: Sequence[str]) -> Contents:
    if json_array.OPENING.match(source.opening()):
        return json_array.FORMAT.read(source, expect)
    passed: list[str] = []

    def rows() -> Iterator[Row]:
        for number, line in enumerate(source.lines(), 1):
            if not line.strip() or CODE_FENCE.fullmatch(line):
                passed.append(line)
                continue
            indent = line[: len(line) - len(line.lstrip())]
            typed = Typed("".join([*passed, indent]), line.strip().removesuffix(",").rstrip())
            passed.clear()
            row = _row(typed, number)
            fields = {RAW: line.rstrip("\r\n")} if row.error else row.fields
            yield replace(row, fields=fields, line_end=line[len(indent) + len(typed.text) :])

    return Contents(rows(), origin=Origin(write_back=partial(_write_back, passed)))


def _row(typed: Typed, number: int) -> Row:
    try:
        return row_of(DECODER.decode(typed.text), number, typed)
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    except ValueError:
        problem = "it holds a number with too many digits"
    except RecursionError:
        problem = TOO_DEEP
    return Row(number, {}, problem, typed=typed)


@contextmanager
def _write(sink: Sink) -> Iterator[WriteRecord]:
    yield lambda record: sink.stream.write(f"{as_json(record)}\n".encode())


@contextmanager
def _write_back(ending: list[str], sink: Sink) -> Iterator[WriteRecord]:
    """A copy has a valid row on every line, even if the input did not."""
    if not sink.in_place:
        with sink.open_anew() as anew:
            yield anew
        return
    last = None

    def write(record: Mapping[str, Any]) -> None:
        nonlocal last
        assert isinstance(record, Amended)
        row = record.row
        before = row.typed.before if row.line != last else "\n" * (not row.line_end.endswith(("\r", "\n")))
        sink.stream.write(to_utf8(before + as_typed(record) + row.line_end))
        last = row.line

    yield write
    sink.stream.write(to_utf8("".join(ending)))


FORMAT = Format("jsonl", (".jsonl", ".ndjson"), _read, _write)
