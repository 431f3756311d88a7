"""Offsets in a text, as an editor's lines and columns."""

import re
from bisect import bisect_right

from lsprotocol import types
from pygls.workspace import PositionCodec

# pygls also ends a line at a form feed or U+2028, where the protocol does not.
_LINE_END = re.compile(r"\r\n?|\n")


class Positions:
    def __init__(self, text: str, codec: PositionCodec) -> None:
        self._text, self._codec = text, codec
        self._starts = [0, *(match.end() for match in _LINE_END.finditer(text))]

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, self._codec.client_num_units(self._text[self._starts[line] : offset]))


def touch(one: types.Range, other: types.Range) -> bool:
    return bool(one.start <= other.end and other.start <= one.end)
