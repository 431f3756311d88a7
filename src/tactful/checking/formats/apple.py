"""Apple's .strings: "key" = "value";"""

import re
from collections.abc import Iterator

from tactful.checking.formats import Format
from tactful.checking.passages import Passage, place_in, unescaped
from tactful.errors import TactfulError

BACKSLASH = r"\\[uU][0-9a-fA-F]{4}|\\."
_GAP = r"(?>(?:\s++|//[^\r\n]*+|/\*.*?\*/)*)"
_STRING = r'"(?>(?:[^"\\]++|\\.)*)"|[\w.$:/-]++'
_ENTRY = re.compile(rf"({_STRING}){_GAP}(?:={_GAP}({_STRING}){_GAP})?;", re.DOTALL)
_BETWEEN, _ESCAPE = re.compile(_GAP, re.DOTALL), re.compile(BACKSLASH)


def unslashed(typed: str) -> str:
    return (
        chr(int(typed[2:], 16))
        if len(typed) > 2
        else {"n": "\n", "t": "\t", "r": "\r"}.get(typed[1], typed[1])
    )


def _read(text: str, name: str) -> Iterator[Passage]:
    position = 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        entry = _ENTRY.match(text, gap.end())
        if not entry:
            raise TactfulError(
                f'{place_in(name, text, gap.end())}: this is not of the form "key" = "value"; '
                "Correct it, or exclude the file."
            )
        # A key that stands alone is its own value, and must be changed in the program.
        start, end = entry.span(2 if entry[2] else 1)
        if text[start] == '"':
            value = unescaped(text, [(start + 1, end - 1)], _ESCAPE, unslashed)
            yield Passage(*value, "template", editable=bool(entry[2]), escaped=_escaped)
        position = entry.end()


def _escaped(text: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n")


FORMAT = Format("apple", (".strings",), _read)
