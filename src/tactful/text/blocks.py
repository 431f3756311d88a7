"""Lines that are not the writer speaking: code, quotes, earlier mail, headers, signatures, disclaimers."""

import re
from collections.abc import Iterator

from tactful.text.earlier_mail import QUOTE, earlier_mail_at
from tactful.text.lines import Block, Lines
from tactful.text.signatures import is_speech, signature_at
from tactful.text.spans import Span

_FENCE = re.compile(r"`{3,}(?=[^`]*+$)|~{3,}")
_INDENTED = re.compile(r"(?: {4}|\t)\s*+(?![-*+•] |\d{1,2}[.)] )\S")
_LOOKS_LIKE_CODE = re.compile(r"[;{}]$|\w\(.*\)|\S = \S")
# Most messages are one short line that opens with a word. Few of those can be anything but the writer's.
_ONE_PLAIN_LINE = re.compile(r"(?!(?i:subject:|sent |get outlook))[A-Za-z][^\r\n]{0,200}")


def find_blocks(text: str, only_code: bool = False) -> list[Span]:
    if _ONE_PLAIN_LINE.fullmatch(text):
        return []
    lines = Lines(text)
    return [Span(*lines.offsets(block), block.kind) for block in _blocks(lines, only_code)]


def _blocks(lines: Lines, only_code: bool) -> Iterator[Block]:
    index = said = 0
    in_code = has_begun = False
    while index <= lines.final:
        if line := lines[index]:
            # Some people indent their paragraphs, so code must be announced by a colon or look the part.
            after_gap = index > 1 and not lines[index - 1]
            announced = after_gap and (lines[index - 2].endswith(":") or _LOOKS_LIKE_CODE.search(line))
            in_code = bool((in_code or announced) and _INDENTED.match(lines.typed[index]))
            block = Block(index, index, "block code") if in_code else _fenced(lines, index)
            if block := block or (None if only_code else _someone_elses(lines, index, said, has_begun)):
                yield block
                index = block.last
            elif index < lines.final:
                said, has_begun = said + is_speech(line), has_begun or any(map(str.isalnum, line))
        index += 1


def _fenced(lines: Lines, index: int) -> Block | None:
    if not (fence := _FENCE.match(lines[index])):
        return None
    ends = (n for n in range(index + 1, lines.final + 1) if lines[n].startswith(fence.group()))
    return Block(index, next(ends, lines.final), "block code")


def _someone_elses(lines: Lines, index: int, said: int, has_begun: bool) -> Block | None:
    if earlier := earlier_mail_at(lines, index, is_first=not has_begun):
        return earlier
    if QUOTE.match(lines[index]):
        return Block(index, index, "quote")
    return signature_at(lines, index, said)
