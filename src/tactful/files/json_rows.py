"""Writes a row that was read from JSON with its own fields as they were typed: 19.90 stays 19.90."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from tactful.files.rows import Amended, Typed
from tactful.files.values import DECODER, escaped, to_json

_BETWEEN = re.compile(r"[\s,:]*")
_LINE_BREAK = re.compile(r"[\r\n]\s*")


def _not_json(constant: str) -> NoReturn:
    raise ValueError(constant)


_STRICT = json.JSONDecoder(parse_constant=_not_json)


def as_json(record: Mapping[str, Any]) -> str:
    """Valid JSON on one line, whatever the input was."""
    if isinstance(record, Amended) and isinstance(record.row.typed, Typed) and not record.row.error:
        try:
            own = _STRICT.decode(record.row.typed.text)
        except ValueError:
            own = None
        # A folder's path or a corpus may have given the row other fields.
        if isinstance(own, dict) and own.keys() == record.row.fields.keys():
            return escaped(_LINE_BREAK.sub(" ", as_typed(record)))
    return to_json(dict(record))


def as_typed(record: Amended) -> str:
    """For a file that replaces its input. What is not a row stays as it is."""
    text: str = record.row.typed.text
    if record.row.error or not (record.added or record.changed):
        return text
    if not text.startswith("{"):
        return to_json(dict(record))
    return spliced(text, record.added, record.renamed, {k: to_json(v) for k, v in record.changed.items()})


def spliced(
    text: str,
    added: Mapping[str, Any],
    renamed: Mapping[str, str],
    retyped: Mapping[str, str],
    ascii: bool = False,
) -> str:
    """An object's text with fields added or renamed, or with their values `retyped`."""
    pieces, done = [], 0
    for name, key, value in members(text) if renamed or retyped else ():
        if name in renamed:
            pieces += [text[done : key.start], to_json(renamed[name], ascii)]
            done = key.stop
        if name in retyped:
            pieces += [text[done : value.start], retyped[name]]
            done = value.stop
    end = len(text[:-1].rstrip())
    more = ", " * (end > 1) + to_json(dict(added), ascii)[1:-1] if added else ""
    return "".join([*pieces, text[done:end], more, text[end:]])


def members(text: str) -> Iterator[tuple[str, slice, slice]]:
    """The name of each field of an object, and where its key and its value stand."""

    def after(index: int) -> int:
        return gap.end() if (gap := _BETWEEN.match(text, index)) else index

    start = after(1)
    while text[start] != "}":
        name, key_end = DECODER.raw_decode(text, start)
        _, end = DECODER.raw_decode(text, after(key_end))
        yield name, slice(start, key_end), slice(after(key_end), end)
        start = after(end)
