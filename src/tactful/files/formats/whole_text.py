"""Plain text that is all one message, such as an e-mail."""

from collections.abc import Sequence

from tactful.errors import TactfulError
from tactful.files.formats import Format, lines
from tactful.files.rows import TEXT, Contents
from tactful.files.source import Source
from tactful.text.message import MAX_CHARACTERS

_WITH_LINE_END = MAX_CHARACTERS + 2


def _read(source: Source, expect: Sequence[str]) -> Contents:
    pieces, size = [], 0
    for piece in source.pieces(_WITH_LINE_END + 1):
        pieces.append(piece)
        size += len(piece)
        if size > _WITH_LINE_END:
            raise TactfulError(
                f"The message in {source.name} is over the limit of {MAX_CHARACTERS:,} characters. "
                "Split it up, or if each line is a message, use --input-format lines."
            )
    return Contents(iter([lines.text_row("".join(pieces), 1)]), (TEXT,))


FORMAT = Format("text", (), _read, lines.FORMAT.write, has_fields=False)
