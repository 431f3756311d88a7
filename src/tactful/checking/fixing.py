"""Reads a file as a document, and writes it back with only its messages changed."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tactful._storage import atomic_path
from tactful.checking.documents import MAX_CHARACTERS, Document
from tactful.checking.formats import format_of
from tactful.checking.settings import Settings
from tactful.errors import TactfulError
from tactful.files.decoding import Saved, write_as_saved
from tactful.files.source import open_source
from tactful.text.edits import Edit, apply_edits


@dataclass(frozen=True)
class File:
    path: Path
    document: Document
    saved: Saved

    @classmethod
    def read(
        cls, path: Path, settings: Settings, engine: str | None = None, encoding: str | None = None
    ) -> "File":
        format, pieces, size = format_of(path), [], 0
        with open_source(path, encoding) as source:
            for piece in source.pieces(MAX_CHARACTERS + 1):
                pieces.append(piece)
                if (size := size + len(piece)) > MAX_CHARACTERS:
                    break
        return cls(path, Document("".join(pieces), format, settings, str(path), engine), source.saved)

    def fix(self) -> "tuple[File, int]":
        """Writes every suggestion. Returns the file as it now is, and how many there were."""
        fixes = [self.document.fixes(passage) for passage in self.document.passages]
        if not (count := sum(count for _, count in fixes)):
            return self, 0
        fixed = self.edited([edits for edits, _ in fixes])
        content = fixed.content()
        with atomic_path(self.path) as partial:
            partial.write_bytes(content)
        return fixed, count

    def edited(self, edits: Sequence[Sequence[Edit]]) -> "File":
        """With edits for each passage. The result is read again, to see that it says just what was meant."""
        old = self.document
        pairs = list(zip(old.passages, edits, strict=True))
        typed = sorted(
            (edit for passage, own in pairs for edit in passage.file_edits(own)), key=lambda e: e.start
        )
        try:
            new = Document(apply_edits(old.text, typed), old.format, old.settings, old.name, old.engine)
        except TactfulError as error:
            raise self._unfixable("the changes would break its syntax") from error
        meant = "".join(apply_edits(passage.text, own) for passage, own in pairs if passage.voice != "manual")
        if meant != "".join(passage.text for passage in new.passages if passage.voice != "manual"):
            raise self._unfixable("the changes would alter more than its wording")
        return File(self.path, new, self.saved)

    def content(self) -> bytes:
        if self.saved.is_packed:
            raise self._unfixable("it is compressed")
        stream = io.BytesIO()
        write_as_saved(io.BytesIO(self.document.text.encode(errors="replace")), stream, self.saved, self.path)
        return stream.getvalue()

    def _unfixable(self, cause: str) -> TactfulError:
        return TactfulError(f"{self.path} was left as it is: {cause}. Make the changes by hand.")
