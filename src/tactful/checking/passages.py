"""A stretch of a file that speaks to a reader, with the place where every character was typed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tactful.text.edits import Edit, apply_edits

# A manual may instruct its reader. A template may also be a button's label. A reply is said to someone.
Voice = Literal["manual", "template", "reply"]
LINE_END = re.compile(r"\r\n?|\n")
_LONGEST = 20_000


@dataclass(frozen=True)
class Passage:
    text: str
    places: Sequence[int]  # Where each character starts in the file, and then where the last one ends.
    voice: Voice = "manual"
    editable: bool = True
    escaped: Callable[[str], str] = str  # New words, as they must be typed here.
    # For a value typed without quotes: from its old and new text, the whole with quotes if it now needs them.
    quoted: Callable[[str, str], str | None] | None = None

    def file_edits(self, edits: Sequence[Edit]) -> tuple[Edit, ...]:
        if not (edits and self.editable):
            return ()
        if self.quoted and (whole := self.quoted(self.text, apply_edits(self.text, edits))):
            return (replace(edits[0], start=self.places[0], end=self.places[-1], replacement=whole),)
        return tuple(
            replace(
                e, start=self.places[e.start], end=self.places[e.end], replacement=self.escaped(e.replacement)
            )
            for e in edits
        )

    def parts(self) -> Iterator["Passage"]:
        """A very long passage is cut at a line or a sentence."""
        start = 0
        while len(self.text) - start > _LONGEST:
            last = start + _LONGEST
            cuts = (self.text.rfind(mark, start + _LONGEST // 2, last) for mark in ("\n", ". ", " "))
            stop = next((cut + 1 for cut in cuts if cut > 0), last)
            yield self._part(start, stop)
            start = stop
        yield self._part(start, len(self.text)) if start else self

    def _part(self, start: int, stop: int) -> "Passage":
        # A part cannot be put in quotes by itself.
        editable = self.editable and not self.quoted
        return replace(
            self, text=self.text[start:stop], places=self.places[start : stop + 1], editable=editable
        )


def unescaped(
    text: str, spans: Iterable[tuple[int, int]], escape: re.Pattern[str], meaning: Callable[[str], str]
) -> tuple[str, Sequence[int]]:
    """The string that is typed in these spans, and its places."""
    pieces: list[str] = []
    places: list[int] = []
    end = 0
    for position, end in spans:
        for found in escape.finditer(text, position, end):
            meant = meaning(found[0])
            pieces += [text[position : found.start()], meant]
            places += [*range(position, found.start()), *[found.start()] * len(meant)]
            position = found.end()
        pieces.append(text[position:end])
        places += range(position, end)
    return "".join(pieces), [*places, end]


def blanked(match: re.Match[str]) -> str:
    """Spaces in place of what is not to be read, so that lines and offsets hold."""
    return re.sub(r"[^\r\n]", " ", match[0])


def place_in(name: str, text: str, offset: int) -> str:
    lines = LINE_END.split(text[:offset])
    return f"{name}, line {len(lines)}, column {len(lines[-1]) + 1}"
