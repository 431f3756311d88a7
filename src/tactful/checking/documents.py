"""Checks one file, and writes its fixes."""

import codecs
import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tactful._storage import atomic_path
from tactful.checking.judging import Verdict, judge
from tactful.checking.passages import Passage, passages_in
from tactful.checking.settings import Settings
from tactful.errors import TactfulError
from tactful.files.source import open_source
from tactful.files.yaml_nodes import quoted
from tactful.running.threads import map_in_order
from tactful.text.edits import Edit, apply_edits

MAX_CHARACTERS = 10_000_000
_LINE_END = re.compile(r"\r\n?|\n")
# In a comment, or first on its line: a sentence that mentions a switch does not throw it.
_SWITCH = re.compile(
    r"(?:^|(?<!`)(?:<!--|/[/*]|\.\.|[#;%(\[\"\r]))[ \t]*+tactful:[ \t]*(off|on|ignore)\b",
    re.IGNORECASE | re.MULTILINE,
)
_UNSAFE_UNQUOTED = re.compile(r"^[^\w(]|:(?:\s|$)|\s#|[,\[\]{}]")
_ENCODINGS = (
    (b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"", "cp1252"), (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "utf-16-le"), (b"", "utf-16-be"),
)  # fmt: skip


@dataclass(frozen=True)
class Problem:
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    level: str
    strategy: str | None
    reason: str
    politeness: float
    text: str
    suggestion: str | None

    def to_record(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class _Judged:
    passage: Passage
    sentences: list[tuple[int, int, Verdict]]


class Document:
    def __init__(self, path: Path, settings: Settings, text: str | None = None) -> None:
        self.path, self._settings = path, settings
        self.text = _read(path) if text is None else text
        self._starts = [0, *(match.end() for match in _LINE_END.finditer(self.text))]
        self._off = self._switched_off()
        self._judged = list(map_in_order(self._judge, passages_in(self.text, str(path), path.suffix)))

    def problems(self) -> Iterator[Problem]:
        for judged in self._judged:
            text, places = judged.passage.text, judged.passage.places
            for start, end, verdict in judged.sentences:
                sentence = text[start:end]
                yield Problem(
                    str(self.path),
                    *self._line_and_column(places[start + verdict.start]),
                    *self._line_and_column(places[start + verdict.end]),
                    verdict.level,
                    verdict.strategy,
                    verdict.reason,
                    verdict.politeness,
                    sentence,
                    apply_edits(sentence, verdict.edits) if verdict.edits else None,
                )

    def fix(self) -> "tuple[Document, int]":
        """Writes every suggestion. Returns the file as it now is, and how many there were."""
        count = sum(bool(verdict.edits) for each in self._judged for *_, verdict in each.sentences)
        if not count:
            return self, 0
        edits = [edit for each in self._judged for edit in self._file_edits(each)]
        text = apply_edits(self.text, sorted(edits, key=lambda edit: edit.start))
        try:
            fixed = Document(self.path, self._settings, text)
        except TactfulError as error:
            raise self._unfixable("the fixes would break its syntax") from error
        is_data = any(each.passage.style != "prose" for each in self._judged)
        if is_data and [each.passage.text for each in fixed._judged] != list(map(_rewritten, self._judged)):
            raise self._unfixable("the fixes would change more than its wording")
        content = self._encoded(text)
        with atomic_path(self.path) as partial:
            partial.write_bytes(content)
        return fixed, count

    def _judge(self, passage: Passage) -> _Judged:
        found = judge(passage.text, passage.style == "prose", self._settings)
        if not passage.editable:
            found = ((start, end, replace(verdict, edits=())) for start, end, verdict in found)
        return _Judged(passage, [each for each in found if not self._is_off(passage, *each[:2])])

    def _is_off(self, passage: Passage, start: int, end: int) -> bool:
        first, last = (self._line_and_column(passage.places[offset])[0] for offset in (start, end - 1))
        return not self._off.isdisjoint(range(first, last + 1))

    def _switched_off(self) -> set[int]:
        """`off` holds until `on`. `ignore` holds for its line or, alone on one, for the next with text."""
        lines, off, since = _LINE_END.split(self.text), set[int](), None
        for switch in _SWITCH.finditer(self.text):
            line, word = self._line_and_column(switch.start(1))[0], switch[1].lower()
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

    def _line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def _file_edits(self, judged: _Judged) -> list[Edit]:
        passage, edits = judged.passage, _edits(judged)
        places = passage.places
        if edits and passage.style == "plain":
            unsafe, before = (_UNSAFE_UNQUOTED.findall(text) for text in (_rewritten(judged), passage.text))
            if not set(unsafe) <= set(before):
                return [Edit(places[0], places[-1], quoted(_rewritten(judged)), edits[0].reason)]
        return [
            Edit(places[e.start], places[e.end], _escaped(e.replacement, passage.style), e.reason)
            for e in edits
        ]

    def _encoded(self, text: str) -> bytes:
        """In whichever encoding gives the file's present bytes from its present text."""
        present = self.path.read_bytes()
        for mark, encoding in _ENCODINGS:
            if mark + self.text.encode(encoding, "replace") == present:
                return mark + text.encode(encoding, "replace")
        raise self._unfixable("it mixes encodings, is compressed, or has just changed")

    def _unfixable(self, cause: str) -> TactfulError:
        return TactfulError(f"{self.path} was left as it is: {cause}. Make the suggested changes by hand.")


def _read(path: Path) -> str:
    pieces, size = [], 0
    with open_source(path) as source:
        for piece in source.pieces(MAX_CHARACTERS + 1):
            pieces.append(piece)
            size += len(piece)
            if size > MAX_CHARACTERS:
                raise TactfulError(
                    f"{path} is over the limit of {MAX_CHARACTERS:,} characters. Split it up, or exclude it."
                )
    return "".join(pieces)


def _edits(judged: _Judged) -> list[Edit]:
    edits = (
        replace(edit, start=start + edit.start, end=start + edit.end)
        for start, _, verdict in judged.sentences
        for edit in verdict.edits
    )
    return sorted(edits, key=lambda edit: edit.start)


def _rewritten(judged: _Judged) -> str:
    return apply_edits(judged.passage.text, _edits(judged))


def _escaped(text: str, style: str) -> str:
    if style in ("json", '"'):
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if style == "'" else text
