"""Plain text, one message a line. A blank line is a row, so that output lines up with input."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tactful.files.formats import Format, Sink, WriteRecord
from tactful.files.rows import TEXT, Contents, Row
from tactful.files.source import Source
from tactful.files.values import to_cell, to_utf8


def text_row(text: str, line: int) -> Row:
    """The last line end is not part of the message."""
    message = text.removesuffix("\n").removesuffix("\r")
    return Row(line, {TEXT: message}, line_end=text[len(message) :])


def _read(source: Source, expect: Sequence[str]) -> Contents:
    return Contents((text_row(line, number) for number, line in enumerate(source.lines(), 1)), (TEXT,))


@contextmanager
def _write(sink: Sink) -> Iterator[WriteRecord]:
    yield lambda record: sink.stream.write(to_utf8("\t".join(map(to_cell, record.values())) + "\n"))


FORMAT = Format("lines", (".txt", ".text"), _read, _write, has_fields=False)
