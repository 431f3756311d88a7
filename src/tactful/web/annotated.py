"""A text as LanguageTool's clients send it: words to read, between pieces of markup that must survive."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from pydantic import BaseModel, ValidationError

from tactful._lazy import lazy
from tactful.errors import TactfulError
from tactful.text.edits import Edit, apply_edits
from tactful.text.message import MAX_CHARACTERS

_HALF_AN_EMOJI = re.compile("[\ud800-\udfff]")


class _Piece(BaseModel):
    text: str = ""
    markup: str = ""
    interpretAs: str = ""


class _Data(BaseModel):
    text: str | None = None
    annotation: list[_Piece] | None = None


@dataclass(frozen=True)
class Annotated:
    whole: str  # With its markup. The protocol's offsets count in this.
    plain: str  # What is read.
    places: Sequence[int]  # Where each character of `plain` is in `whole`.
    stand_ins: frozenset[int] = frozenset()  # The characters of `plain` that only stand for markup.

    @classmethod
    def of_text(cls, text: str) -> "Annotated":
        return cls._of([_Piece(text=text)])

    @classmethod
    def of_data(cls, data: str) -> "Annotated":
        try:
            whole_characters = _HALF_AN_EMOJI.sub("\ufffd", json.dumps(json.loads(data), ensure_ascii=False))
            given = _Data.model_validate_json(whole_characters)
        except (ValueError, ValidationError, RecursionError):
            given = _Data()
        if (given.text is None) == (given.annotation is None):
            raise TactfulError(
                "'data' must be JSON with either 'text' or 'annotation', as in "
                '{"annotation": [{"text": "Hi"}, {"markup": "<p>", "interpretAs": "\\n\\n"}]}.'
            )
        return cls._of(given.annotation or [_Piece(text=given.text or "")])

    @classmethod
    def _of(cls, pieces: Sequence[_Piece]) -> "Annotated":
        plain = "".join(piece.text + piece.interpretAs for piece in pieces)
        if len(plain) > MAX_CHARACTERS:
            raise TactfulError(f"The text is over the limit of {MAX_CHARACTERS:,} characters. Check a part.")
        places: list[int] = []
        stand_ins: set[int] = set()
        position = 0
        for piece in pieces:
            places += range(position, position + len(piece.text))
            position += len(piece.text)
            stand_ins.update(range(len(places), len(places) + len(piece.interpretAs)))
            places += [position] * len(piece.interpretAs)
            position += len(piece.markup)
        whole = "".join(piece.text + piece.markup for piece in pieces)
        return cls(whole, plain, places, frozenset(stand_ins))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where some of the plain text lies in the whole, without the markup on either side."""
        if start == end:
            place = self._after(start - 1) if start else self.places[0]
            return place, place
        return self.places[start], self._after(end - 1)

    def edited(self, start: int, end: int, edits: Sequence[Edit]) -> str | None:
        """That span of the whole, with the edits made and its markup kept. None if that cannot be."""
        first, stop = self.span(start, end)
        made = []
        for edit in edits:
            if not self.stand_ins.isdisjoint(range(edit.start, edit.end)):
                return None
            # New words take the place of the first old letter, and each other letter goes by itself.
            for index in range(edit.start, edit.end):
                place, words = self.places[index] - first, edit.replacement if index == edit.start else ""
                made.append(Edit(place, place + 1, words, edit.reason))
            if edit.start == edit.end:
                place = max(first, self.span(edit.start, edit.end)[0]) - first
                made.append(Edit(place, place, edit.replacement, edit.reason))
        return apply_edits(self.whole[first:stop], made)

    def units(self, offset: int) -> int:
        """An offset in the whole as Java counts it, with two for an emoji."""
        return self._units[offset]

    @lazy
    def _units(self) -> list[int]:
        return [0, *accumulate(1 + (character > "\uffff") for character in self.whole)]

    def _after(self, index: int) -> int:
        if index not in self.stand_ins:
            return self.places[index] + 1
        later = (
            self.places[n] for n in range(index, len(self.places)) if self.places[n] > self.places[index]
        )
        return next(later, len(self.whole))
