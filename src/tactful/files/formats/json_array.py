"""JSON: an array of objects or strings, read one element at a time. Objects with no array pass too."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from tactful.errors import TactfulError
from tactful.files.formats import Format, Sink, WriteRecord
from tactful.files.rows import CODE_FENCE, MAX_ROW_CHARACTERS, Contents, Row
from tactful.files.source import Source
from tactful.files.values import DECODER, TOO_DEEP, row_of, to_json

OPENING = re.compile(r'\s*\[\s*(?:\{\s*"|"(?:[^"\\]|\\.)*"\s*(?:,\s*"|\]\s*$)|\]\s*$)')
_BLOCK = 65_536
_BETWEEN = re.compile(rf"(?:[\s,\x1a]+|{CODE_FENCE.pattern})*")
_LINE_END = re.compile(r"\r\n?|\n")


class _Scanner:
    def __init__(self, source: Source) -> None:
        self._source, self._pieces = source, source.pieces(_BLOCK)
        self._text, self._at = "", 0
        self.line = 1

    def next_character(self) -> str:
        """What follows the spaces and commas, or "" at the end."""
        while True:
            gap = _BETWEEN.match(self._text, self._at)
            self.advance(gap.end() - self._at if gap else 0)
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def advance(self, count: int) -> None:
        self.line += len(_LINE_END.findall(self._text, self._at, self._at + count))
        self._at += count

    def value(self) -> Any:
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
            self.advance(end - self._at)
            return value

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


def _rows(source: Source) -> Iterator[Row]:
    scanner = _Scanner(source)
    inside = False
    while character := scanner.next_character():
        if character == ("]" if inside else "["):
            inside = not inside
            scanner.advance(1)
        else:
            line = scanner.line
            yield row_of(scanner.value(), line)
    if inside:
        raise scanner.damaged("the array is never closed, so the file may be cut short")


def _read(source: Source, expect: Sequence[str]) -> Contents:
    return Contents(_rows(source))


@contextmanager
def _write(sink: Sink) -> Iterator[WriteRecord]:
    before = "\n"

    def write(record: Mapping[str, Any]) -> None:
        nonlocal before
        sink.stream.write(f"{before}{to_json(dict(record))}".encode())
        before = ",\n"

    sink.stream.write(b"[")
    yield write
    sink.stream.write(b"\n]\n")


FORMAT = Format("json", (".json",), _read, _write)
