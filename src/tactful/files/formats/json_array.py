"""JSON: an array of objects or strings, read one element at a time. Objects with no array pass too.

So does an array inside one object, as help desks export it: {"tickets": [...], "count": 2}.

ijson is no help here. It gives neither a row's line nor its text as typed, it turns half an emoji into a
question mark, and it stops at the NaN that Python writes and at a line break inside a string.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from tactful.errors import TactfulError
from tactful.files.formats import Format, Sink, WriteRecord
from tactful.files.json_rows import as_json, as_typed
from tactful.files.rows import CODE_FENCE, MAX_ROW_CHARACTERS, Amended, Contents, Origin, Row, Typed, folded
from tactful.files.source import Source
from tactful.files.values import DECODER, TOO_DEEP, row_of, to_utf8

OPENING = re.compile(r'\s*\[\s*(?:\{\s*"|"(?:[^"\\]|\\.)*"\s*(?:,\s*"|\]\s*$)|\]\s*$)')
_BLOCK = 65_536
_BETWEEN = re.compile(rf"(?:[\s,\x1a]+|{CODE_FENCE.pattern})*")
_ROWS = re.compile(r"\[\s*\{")
_LINE_END = re.compile(r"\r\n?|\n")


class _Scanner:
    def __init__(self, source: Source) -> None:
        self._source, self._pieces = source, source.pieces(_BLOCK)
        self._text, self._at = "", 0
        self.line = 1
        self.passed: list[str] = []  # the text since the last row

    def next_character(self) -> str:
        """What follows the spaces and commas, or "" at the end."""
        while True:
            gap = _BETWEEN.match(self._text, self._at)
            self.advance(gap.end() - self._at if gap else 0)
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def advance(self, count: int) -> None:
        self.line += len(_LINE_END.findall(self._text, self._at, self._at + count))
        self.passed.append(self._text[self._at : self._at + count])
        self._at += count

    def row(self) -> Row:
        before, line, value = "".join(self.passed), self.line, self.value()
        typed = Typed(before, self.passed[-1])
        self.passed.clear()
        return row_of(value, line, typed)

    def value(self) -> Any:
        value, length = self.peek()
        self.advance(length)
        return value

    def take(self, character: str) -> None:
        if self.next_character() != character:
            raise self.damaged(f"it is not valid JSON ({character!r} is missing), so it may be cut short")
        self.advance(1)

    @property
    def is_over_the_limit(self) -> bool:
        return len(self._text) - self._at > MAX_ROW_CHARACTERS

    def ends_after(self, length: int) -> bool:
        while (gap := _BETWEEN.match(self._text, self._at + length)) and gap.end() == len(self._text):
            if not self._read_more():
                return True
        return False

    def opens_rows(self) -> bool:
        """Whether an array of objects comes next."""
        if self.next_character() and len(self._text) - self._at < _BLOCK:
            self._read_more()
        return bool(_ROWS.match(self._text, self._at))

    def peek(self) -> tuple[Any, int]:
        """The next value, and its length."""
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 12
                if cut_short and self._read_more():
                    continue
                self.advance(error.pos - self._at)
                raise self.damaged(f"it is not valid JSON ({error.msg.removesuffix(' at')})") from error
            except RecursionError as error:
                raise self.damaged(TOO_DEEP) from error
            except ValueError as error:
                raise self.damaged("it holds a number with too many digits") from error
            # A number may go on in the next block.
            if isinstance(value, int | float) and end > len(self._text) - 3 and self._read_more():
                continue
            if end - self._at > MAX_ROW_CHARACTERS:
                raise self._source.too_long(self.line)
            return value, end - self._at

    def damaged(self, problem: str) -> TactfulError:
        return TactfulError(
            f"{self._source.name}, line {self.line}: {problem}. Correct it, or check --input-format."
        )

    def _read_more(self) -> bool:
        """Double what is held, so that a long element is parsed only a few times."""
        held = self._text[self._at :]
        if len(held) > MAX_ROW_CHARACTERS:
            raise self._source.too_long(self.line)
        pieces, size = [held], 0
        for piece in self._pieces:
            pieces.append(piece)
            size += len(piece)
            if size >= max(len(held), _BLOCK):
                break
        if size:
            self._text, self._at = "".join(pieces), 0
        return size > 0


def _rows(scanner: _Scanner) -> Iterator[Row]:
    inside = False
    while character := scanner.next_character():
        if character == ("]" if inside else "["):
            inside = not inside
            scanner.advance(1)
        else:
            yield scanner.row()
    if inside:
        raise scanner.damaged("the array is never closed, so the file may be cut short")


def _enter_wrapper(scanner: _Scanner, source: Source, names: set[str]) -> str | None:
    """If the whole input is one object around the rows, move to their array and give its name."""
    if scanner.next_character() != "{":
        return None
    try:
        value, length = scanner.peek()
    except TactfulError:
        if not scanner.is_over_the_limit:
            raise
        wanted = None
    else:
        arrays = {k: v for k, v in value.items() if isinstance(v, list) and v and isinstance(v[0], dict)}
        likely = [key for key, rows in arrays.items() if names & set(map(folded, rows[0]))] or list(arrays)
        is_row = names & {folded(key) for key in value if key not in arrays}
        if is_row or len(likely) != 1 or not scanner.ends_after(length):
            return None
        wanted = likely[0]
    line = scanner.line
    scanner.take("{")
    while scanner.next_character() == '"':
        key = scanner.value()
        scanner.take(":")
        if wanted in (None, key) and scanner.opens_rows():
            return str(key)
        scanner.next_character()
        scanner.value()
    raise source.too_long(line)


def _wrapped_rows(scanner: _Scanner) -> Iterator[Row]:
    scanner.take("[")
    while scanner.next_character() not in ("]", ""):
        yield scanner.row()
    scanner.take("]")
    while scanner.next_character() == '"':
        scanner.value()
        scanner.take(":")
        scanner.next_character()
        scanner.value()
    scanner.take("}")
    if scanner.next_character():
        raise scanner.damaged("more follows the object that holds the rows")


def _read(source: Source, expect: Sequence[str]) -> Contents:
    scanner = _Scanner(source)
    key = _enter_wrapper(scanner, source, {folded(name) for name in expect}) if expect else None
    origin = Origin(write_back=partial(_write_back, scanner.passed, key is not None))
    if key is None:
        return Contents(_rows(scanner), origin=origin)
    source.notes.append(f"{source.name}: the rows under {key!r} are read.")
    return Contents(_wrapped_rows(scanner), origin=origin)


@contextmanager
def _write(sink: Sink) -> Iterator[WriteRecord]:
    before = "\n"

    def write(record: Mapping[str, Any]) -> None:
        nonlocal before
        sink.stream.write(f"{before}{as_json(record)}".encode())
        before = ",\n"

    sink.stream.write(b"[")
    yield write
    sink.stream.write(b"\n]\n")


def _write_back(ending: list[str], is_wrapped: bool, sink: Sink) -> AbstractContextManager[WriteRecord]:
    """A copy of a bare array is written anew, so that it is valid JSON even if the input was not."""
    if not (sink.in_place or (is_wrapped and sink.path)):
        return sink.open_anew()
    if not sink.row_for_row:
        if is_wrapped:
            sink.cannot_keep("the object around its rows")
        return sink.open_anew()
    return _write_between(ending, sink)


@contextmanager
def _write_between(ending: list[str], sink: Sink) -> Iterator[WriteRecord]:
    def write(record: Mapping[str, Any]) -> None:
        assert isinstance(record, Amended)
        sink.stream.write(to_utf8(record.row.typed.before + (as_typed if sink.in_place else as_json)(record)))

    yield write
    sink.stream.write(to_utf8("".join(ending)))


FORMAT = Format("json", (".json",), _read, _write)
