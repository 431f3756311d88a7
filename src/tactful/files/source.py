"""Opens a file or standard input, as bytes or as text."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, BinaryIO

from tactful._guards import identity, note_input
from tactful.errors import TactfulError
from tactful.files.decoding import Decoded, Saved
from tactful.files.packing import GZIP, Unpacked, check_gzip_file
from tactful.files.rows import MAX_ROW_CHARACTERS
from tactful.files.spool import no_room, scratch_file

_BLOCK = 65_536
_REPACK = "Unpack it first, or pack it with gzip."
_NOT_TEXT = {
    b"PK\x03\x04": "an Excel workbook or another zip archive. Leave out --input-format.",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or has a password. Save it as xlsx or CSV, with none.",
    b"PAR1\x15": "a Parquet file. Leave out --input-format.",
    b"ARROW1\0": "an Arrow (Feather) file. Save it as Parquet first.",
    b"SQLite format 3\0": "an SQLite database. Export the table as CSV first.",
    b"\x28\xb5\x2f\xfd": f"compressed with zstd. {_REPACK}",
    b"\xfd7zXZ": f"compressed with xz. {_REPACK}",
    b"BZh91AY&SY": f"compressed with bzip2. {_REPACK}",
    b"%PDF-": "a PDF. Save it as plain text first.",
    b"{\\rtf": "rich text (RTF). Save it as plain text first.",
    GZIP: "compressed with gzip twice. Unpack it first.",
    b"\x89PNG": "an image. Check the path.",
    b"\xff\xd8\xff": "an image. Check the path.",
}
_SHEET = re.compile(r"(.+?\.xls[xm])#(.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Upload:
    """A file held in memory. Its name chooses the format and appears in messages, and is never opened."""

    name: str
    content: bytes


class _Replayed(io.RawIOBase):
    """Shows its first bytes, and then gives them again with the rest. A pipe cannot be rewound."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._ended = stream, False
        self.head, self.position = b"", 0
        # Stop at the first line, so that a slow pipe is not waited for.
        while not self._ended and len(self.head) < _BLOCK and b"\n" not in self.head[4:]:
            self.head += self._more(_BLOCK)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self.head[self.position : self.position + len(buffer)] or self._more(len(buffer))
        buffer[: len(block)] = block
        self.position += len(block)
        return len(block)

    def _more(self, size: int) -> bytes:
        # A terminal would wait for a second Ctrl-D.
        block: bytes = b"" if self._ended else self._stream.read1(size)
        self._ended = not block
        return block


class Source:
    """An open input. A text format reads `lines` or `pieces`; a binary one reads `whole`."""

    def __init__(
        self, stream: BinaryIO, path: Path | None = None, encoding: str | None = None, name: str | None = None
    ) -> None:
        self.path, self.stream = path, stream
        self.name = name or (str(path) if path else "standard input")
        self.is_named = bool(name or path)
        self.folder = path if path and path.is_dir() else None
        self.sheet: str | None = None
        self.encoding = encoding  # the one that was named
        self.saved = Saved()
        self.notes: list[str] = []  # what was guessed or left out, for the user to know
        self.date_order: str | None = None  # "dmy" or "mdy", if it was named
        self.outer = self  # the folder, where this is one of its files
        self.shared: dict[str, Any] = {}  # what a format remembers from one file of a folder to the next
        self.identity = identity(path) if path else None
        self.resources = ExitStack()  # what a format opens, to be closed with the input
        self._size = path.stat().st_size if path and path.is_file() else None
        if isinstance(stream, io.BytesIO) and path is None:
            self._size = len(stream.getvalue())
        self._raw: _Replayed | None = None
        self._stored: _Replayed | None = None  # the same, before it is unpacked
        self._text: Decoded | None = None
        self._copy: IO[bytes] | None = None

    @property
    def is_pipe(self) -> bool:
        """Whether reading ahead might mean waiting."""
        return self._size is None and not self.folder

    @contextmanager
    def part(self, path: Path) -> Iterator["Source"]:
        """A file of this folder."""
        with open_source(path, self.encoding) as inner:
            inner.outer, inner.notes, inner.date_order = self, self.notes, self.date_order
            yield inner

    def fraction_read(self) -> float | None:
        return self._stored.position / self._size if self._stored and self._size else None

    def whole(self) -> IO[bytes]:
        """All the bytes, to be read in any order. A pipe is copied to disk."""
        raw = self._bytes()
        if raw is self._stored and self._size is not None:
            return self.stream
        # What has been copied once is not read again.
        self._copy = copy = self._copy or self.resources.enter_context(scratch_file())
        try:
            while block := raw.read(_BLOCK):
                copy.write(block)
            copy.flush()
        except OSError as error:
            raise no_room(error) from error
        return copy

    def opening(self) -> str:
        """How the text begins, without using it up."""
        return self._decoded().opening

    def pieces(self, limit: int) -> Iterator[str]:
        """The text, with its line ends as they were, cut after each line and at `limit` characters."""
        text = io.TextIOWrapper(io.BufferedReader(self._decoded()), "utf-8", newline="")
        while piece := text.readline(limit):
            yield piece

    def binary(self) -> BinaryIO:
        """The bytes in order, for a format that declares its own encodings."""
        return io.BufferedReader(self._bytes())

    def lines(self) -> Iterator[str]:
        for number, line in enumerate(self.pieces(MAX_ROW_CHARACTERS + 2), 1):
            if len(line) > MAX_ROW_CHARACTERS:
                raise self.too_long(number)
            # Joining files leaves their byte order marks in the middle, and DOS ends a file with Ctrl-Z.
            if line != "\x1a":
                yield line.removeprefix("\ufeff")

    def too_long(self, line: int | None) -> TactfulError:
        place = f"{self.name}, line {line}: the" if line else f"{self.name}: a"
        return TactfulError(
            f"{place} row is over the limit of {MAX_ROW_CHARACTERS:,} characters. "
            "Split it up, or check --input-format."
        )

    def first_bytes(self) -> bytes:
        return self._bytes().head

    def _bytes(self) -> _Replayed:
        try:
            if self._raw is None:
                self._raw = self._stored = stored = _Replayed(self.stream)
                if stored.head.startswith(GZIP):
                    self.saved.is_packed = True
                    if self._size is not None:
                        check_gzip_file(self.stream, self.name)
                    self._raw = _Replayed(
                        Unpacked(io.BufferedReader(stored), self.name, lambda: stored.position)
                    )
        except OSError as error:
            raise TactfulError(f"Cannot read {self.name}: {error.strerror}. Check the file.") from error
        return self._raw

    def _decoded(self) -> Decoded:
        if self._text is None:
            self._refuse_other_content()
            self._text = Decoded(self.binary(), self.name, self.encoding, self.saved, self.notes)
        return self._text

    def _refuse_other_content(self) -> None:
        if self.folder:
            raise TactfulError(f"Cannot read {self.name}: it is a folder. Name a file.")
        head = self.first_bytes()
        if head[257:262] == b"ustar":
            raise TactfulError(f"Cannot read {self.name}: it is a tar archive. Unpack it first.")
        for signature, what in _NOT_TEXT.items():
            if head.startswith(signature):
                raise TactfulError(f"Cannot read {self.name}: it is {what}")


def without_sheet(path: Path) -> tuple[Path, str | None]:
    """The file and the sheet in `book.xlsx#Tickets`, unless a file has that whole name."""
    named = _SHEET.fullmatch(path.name)
    return (path.with_name(named[1]), named[2]) if named and not os.path.lexists(path) else (path, None)


@contextmanager
def open_source(
    path: Path | Upload | None, encoding: str | None = None, as_input: bool = True
) -> Iterator[Source]:
    """Open a file or a folder, or standard input for None or `-`. No output may replace an input."""
    with ExitStack() as stack:
        if isinstance(path, Upload):
            source = Source(io.BytesIO(path.content), None, encoding, path.name or "the upload")
        elif path is None or path == Path("-"):
            if sys.stdin is None:
                raise TactfulError("Standard input is closed. Name a file with -i.")
            source = Source(sys.stdin.buffer, None, encoding)
            with suppress(OSError):
                source.identity = identity(sys.stdin.fileno())
                note_input(sys.stdin.fileno())
        else:
            path, sheet = without_sheet(path)
            if as_input:
                note_input(path)
            try:
                stream = io.BytesIO() if path.is_dir() else stack.enter_context(path.open("rb"))
            except OSError as error:
                raise TactfulError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
            source = Source(stream, path, encoding)
            source.sheet = sheet
        with source.resources:
            yield source
