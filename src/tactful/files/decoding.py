"""Turns bytes into text, and back into the same bytes. Nothing else in Tactful guesses an encoding."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any

from tactful.errors import TactfulError

_BLOCK = 65_536
_UNICODE = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
]
# Any further code page, such as Windows-1250 or Mac Roman, wins over Windows-1252 on a lone £ or é.
_CODE_PAGES = ["cp1252", "cp1251", "cp932", "gb18030", "cp949", "big5hkscs"]


def guess_encoding(sample: bytes) -> str | None:
    """None for what is not text.

    chardet, because charset-normalizer took short Windows-1252 and ASCII texts for UTF-16. It is shown one
    block, so memory stays flat.
    """
    import chardet

    return chardet.detect(sample, include_encodings=_UNICODE + _CODE_PAGES, compat_names=False)["encoding"]


@dataclass(slots=True)
class Saved:
    """How a file's text was stored. It is complete once the file has been read."""

    encoding: str | None = None  # None for what is not text
    has_mark: bool = False  # a byte order mark
    is_packed: bool = False


class Decoded(io.RawIOBase):
    """A stream's text as UTF-8. ASCII is the same in every encoding, so the guess waits for anything else."""

    def __init__(
        self, stream: IO[bytes], name: str, named: str | None, saved: Saved, notes: list[str]
    ) -> None:
        self._stream: Any = stream
        self._name, self._saved, self._notes = name, saved, notes
        try:
            "a".encode(named or "utf-8")
        except (LookupError, ValueError) as error:
            raise TactfulError(
                f"There is no encoding named '{named}'. Try --encoding utf-8 or cp1251."
            ) from error
        saved.encoding = "utf-8"
        blocks = self._blocks(named)
        first = next(blocks, "")
        self.opening, saved.has_mark = first.lstrip("\ufeff"), first.startswith("\ufeff")
        self._rest, self._ready = chain([self.opening], blocks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._ready and (text := next(self._rest, None)) is not None:
            self._ready = memoryview(text.encode(errors="replace"))
        size = min(len(buffer), len(self._ready))
        buffer[:size], self._ready = self._ready[:size], self._ready[size:]
        return size

    def _blocks(self, named: str | None) -> Iterator[str]:
        decoder, line = None, 1
        try:
            while block := self._stream.read1(_BLOCK):
                if decoder is None and (named or not block.isascii() or b"\0" in block):
                    block += b"" if block.endswith(b"\n") else self._stream.readline(_BLOCK)
                    decoder = self._decoder(named, block)
                text = decoder.decode(block) if decoder else block.decode()
                line += text.count("\n")
                yield text
            yield decoder.decode(b"", final=True) if decoder else ""
        except UnicodeDecodeError as error:
            line += error.object[: error.start].count(b"\n")
            raise TactfulError(
                f"Cannot read {self._name}, line {line}: it is not {self._saved.encoding} here, so the file "
                "has another encoding, or mixes two. Name its --encoding, or save it again as UTF-8."
            ) from None
        except (OSError, UnicodeError) as error:
            raise TactfulError(
                f"Cannot read {self._name}: {error}. Check the file and --encoding."
            ) from error

    def _decoder(self, named: str | None, block: bytes) -> codecs.IncrementalDecoder | None:
        encoding = named or guess_encoding(block)
        if encoding is None:
            raise TactfulError(
                f"Cannot read {self._name}: it is binary, not text. Check the path, or name its --encoding."
            )
        if encoding == "ascii" and not named:
            return None
        # The codecs that hide the byte order mark would not give the same bytes back.
        encoding = codecs.lookup(encoding).name.removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):
            encoding += "-be" if block.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le"
        if not (named or encoding.startswith("utf")):
            self._notes.append(
                f"{self._name} is not UTF-8, and is read as {encoding.replace('cp125', 'Windows-125')}. "
                "If letters look wrong, name its --encoding, such as cp1250 or mac-roman."
            )
        self._saved.encoding = encoding
        return codecs.getincrementaldecoder(encoding)()


def write_as_saved(utf8: IO[bytes], stream: IO[bytes], saved: Saved, name: object) -> None:
    """Copy text in the encoding that the file had."""
    assert saved.encoding
    blocks = codecs.iterdecode(iter(lambda: utf8.read(_BLOCK), b""), "utf-8")
    try:
        stream.writelines(codecs.iterencode(chain(["\ufeff" * saved.has_mark], blocks), saved.encoding))
    except UnicodeEncodeError as error:
        raise TactfulError(
            f"{name} is saved as {saved.encoding}, which has no {error.object[error.start]!r} for the "
            "results. Give -o another name."
        ) from None
