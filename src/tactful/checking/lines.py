"""A document's lines, and those that `tactful: off` and `tactful: ignore` spare."""

import re
from bisect import bisect_right

from tactful.checking.passages import LINE_END

# In a comment, or first on its line: a sentence that mentions a switch does not throw it.
_SWITCH = re.compile(
    r"(?:^|(?<!`)(?:<!--|/[/*]|\.\.|[#;%(\[\"\r]))[ \t]*+tactful:[ \t]*(off|on|ignore)\b",
    re.IGNORECASE | re.MULTILINE,
)


class Lines:
    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in LINE_END.finditer(text))]
        self._off = self._switched_off(text)

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both count from 1."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def is_off(self, first: int, last: int) -> bool:
        """Whether any line from the one offset to the other is spared."""
        return not self._off.isdisjoint(
            range(self.line_and_column(first)[0], self.line_and_column(last)[0] + 1)
        )

    def _switched_off(self, text: str) -> set[int]:
        """`off` holds until `on`. `ignore` holds for its line or, alone on one, for the next with text."""
        lines, off, since = LINE_END.split(text), set[int](), None
        for switch in _SWITCH.finditer(text):
            line, word = self.line_and_column(switch.start(1))[0], switch[1].lower()
            if word == "ignore":
                is_alone = not any(map(str.isalpha, _SWITCH.sub("", lines[line - 1][:200])))
                later = (n + 1 for n in range(line, len(lines)) if lines[n].strip())
                off.add(next(later, line) if is_alone else line)
            elif word == "off":
                since = since or line
            elif since:
                off.update(range(since, line + 1))
                since = None
        return off | set(range(since or len(lines) + 1, len(lines) + 1))
