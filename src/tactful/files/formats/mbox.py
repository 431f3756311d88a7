"""A mailbox in one file. The `mailbox` module needs a path, so it reads no pipe, gzip or upload."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import partial

from tactful.errors import TactfulError
from tactful.files.formats import Format, has_telling_name
from tactful.files.mail import COLUMNS, MAX_MAIL_BYTES, mail_row
from tactful.files.rows import Contents, Row
from tactful.files.source import Source

_BOM = b"\xef\xbb\xbf"
# Not every program marks a line of text that begins with "From ", so the rest of the line counts too.
_ENVELOPE = re.compile(
    rb"From (?:.{0,300}\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{3,20}\d:\d\d.{0,40}|-? ?)\r?\n"
)
_MARKED = re.compile(rb">+From ")
_HEADER = re.compile(rb"[\w-]+:")


def _recognises(source: Source) -> bool:
    head = b"" if has_telling_name(source) else source.first_bytes().removeprefix(_BOM)
    return bool((first := _ENVELOPE.match(head)) and _HEADER.match(head, first.end()))


def _rows(source: Source) -> Iterator[Row]:
    mail, start = bytearray(), 0
    # Latin-1 leaves each byte as it is, and a text stream knows every kind of line end.
    lines = io.TextIOWrapper(source.binary(), "latin-1")
    for number, typed in enumerate(iter(partial(lines.readline, MAX_MAIL_BYTES), ""), 1):
        line = typed.encode("latin-1").removeprefix(_BOM)
        if _ENVELOPE.match(line) or (not start and line.startswith(b"From ")):
            if start:
                yield mail_row(bytes(mail), start, source)
            mail, start = bytearray(), number
        elif not start and line.strip():
            raise TactfulError(
                f"{source.name} is not a mailbox: it does not begin with 'From '. Check --input-format."
            )
        elif len(mail) <= MAX_MAIL_BYTES:
            mail += line[1:] if _MARKED.match(line) else line
    if start:
        yield mail_row(bytes(mail), start, source)


def _read(source: Source, expect: Sequence[str]) -> Contents:
    return Contents(_rows(source), COLUMNS)


FORMAT = Format("mbox", (".mbox", ".mbx"), _read, recognises=_recognises)
