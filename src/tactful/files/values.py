"""Turns JSON into rows, and values into JSON or cell text that is always valid."""

import base64
import json
import math
import re
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from typing import Any

from tactful.files.rows import MAX_NESTING, RAW, TEXT, Row, Typed

TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# JSON allows these unescaped, but they break UTF-8, line splitters or terminals.
_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def _fraction(typed: str) -> float | str:
    """A number that a float would round stays text."""
    number = float(typed)
    if len(typed) < 16 and "e" not in typed.lower():
        return number
    with suppress(ArithmeticError):
        if Decimal(typed) in (Decimal(repr(number)), Decimal(f"{number:.17g}")):
            return number
    return typed


# Not strict: people paste tabs and line breaks into strings.
DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None, parse_float=_fraction)


class Shown(str):
    """A spreadsheet's number, date or truth value as text. It remembers what was stored."""

    stored: Any
    number_format: str
    is_number: bool

    @classmethod
    def of(cls, text: str, stored: Any, number_format: str, is_number: bool = True) -> "Shown":
        cell = cls(text)
        cell.stored, cell.number_format, cell.is_number = stored, number_format, is_number
        return cell


def row_of(value: Any, line: int, typed: Typed) -> Row:
    if isinstance(value, str) and typed.text.startswith('"'):
        return Row(line, {TEXT: value}, typed=typed)
    if isinstance(value, dict) and not _too_deep(value):
        return Row(line, value, typed=typed)
    problem = TOO_DEEP if _too_deep(value) else "a row must be a JSON object or a string"
    return Row(line, {RAW: typed.text}, problem, typed=typed)


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = [item for each in containers for item in (each.values() if isinstance(each, dict) else each)]
    return True


def to_json(value: Any, ascii: bool = False) -> str:
    try:
        text = json.dumps(value, ensure_ascii=ascii, allow_nan=False, default=_spelled)
    except ValueError:
        text = json.dumps(_finite(value), ensure_ascii=ascii, default=_spelled)
    return escaped(text)


def escaped(text: str) -> str:
    """The same JSON, safe to print."""
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _spelled(value: Any) -> str:
    """A value that Parquet has and JSON lacks."""
    if isinstance(value, date | time):
        return value.isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def to_cell(value: Any) -> str:
    if isinstance(value, str):
        return str(value)
    if not isinstance(value, int | float | list | tuple | dict | None):
        return _spelled(value)
    return "" if (text := to_json(value)) == "null" else text


def to_utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text).encode()
