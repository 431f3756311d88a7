"""A message's lines, as the finders of blocks see them."""

import re
from dataclasses import dataclass
from itertools import islice

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff")) | {0xA0: " ", 0x2019: "'"}
# Every test looks at a line's start only, and at a few lines around it, which keeps the work linear.
_LOOK = 400
_GAP = 4


@dataclass(frozen=True, slots=True)
class Block:
    first: int
    last: int
    kind: str
    column: int = 0  # Where it starts in its first line.


class Lines:
    def __init__(self, text: str) -> None:
        self._matches = [match for match in _LINE.finditer(text) if match.group()]
        self.typed = [match.group()[:_LOOK].rstrip("\r\n") for match in self._matches]
        self.heads = [_plain(match.group().strip()[:_LOOK]) for match in self._matches]
        self.final = len(self.heads) - 1

    def __getitem__(self, index: int) -> str:
        """The line's start, without spaces around it. Past either end it is empty."""
        return self.heads[index] if 0 <= index <= self.final else ""

    def after(self, index: int) -> int:
        """The next line that is not blank, if one is near."""
        return next((n for n in range(index + 1, index + 1 + _GAP) if self[n]), index + 1)

    def before(self, index: int) -> int:
        return next((n for n in range(index - 1, index - 1 - _GAP, -1) if self[n]), index - 1)

    def paragraph(self, first: int, most: int = 20) -> range:
        stop = next((n for n in islice(range(first, self.final + 1), most) if not self[n]), None)
        return range(first, min(first + most, self.final + 1) if stop is None else stop)

    def joined(self, indices: range) -> str:
        return " ".join(self[n] for n in indices)

    def offsets(self, block: Block) -> tuple[int, int]:
        last = self._matches[block.last]
        return self._matches[block.first].start() + block.column, last.start() + len(last[0].rstrip("\r\n"))


def _plain(line: str) -> str:
    return line if line.isascii() else line.translate(_INVISIBLE).strip()
