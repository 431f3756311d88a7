"""JSON Lines: an object or a string on each line."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tactful.files.formats import Format, Sink, WriteRecord, json_array
from tactful.files.rows import CODE_FENCE, Contents, Row
from tactful.files.source import Source
from tactful.files.values import DECODER, TOO_DEEP, row_of, to_json


def _read(source: Source, expect: Sequence[str]) -> Contents:
    if json_array.OPENING.match(source.opening()):
        return json_array.FORMAT.read(source, expect)
    lines = enumerate(source.lines(), 1)
    return Contents(_row(line, n) for n, line in lines if line.strip() and not CODE_FENCE.fullmatch(line))


def _row(line: str, number: int) -> Row:
    try:
        row = row_of(DECODER.decode(line.strip().removesuffix(",")), number)
        if row.error is None:
            return row
        problem = row.error
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    except ValueError:
        problem = "it holds a number with too many digits"
    except RecursionError:
        problem = TOO_DEEP
    return Row(number, {"raw": line.rstrip("\r\n")}, problem)


@contextmanager
def _write(sink: Sink) -> Iterator[WriteRecord]:
    yield lambda record: sink.stream.write(f"{to_json(dict(record))}\n".encode())


FORMAT = Format("jsonl", (".jsonl", ".ndjson"), _read, _write)
