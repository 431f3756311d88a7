"""AsciiDoc, less its listings, literal blocks, quotations, comments and attributes."""

import re
from collections.abc import Iterator

from tactful.checking.formats import Format
from tactful.checking.formats.text import paragraphs, template_code, without
from tactful.checking.passages import Passage

_LINE = re.compile(r"([^\r\n]*+)(?:\r\n?|\n|\Z)")
_FENCE = re.compile(r"([-.+/_])\1{3,}$|```")
_CODE_STYLE = re.compile(r"\[(?:source|listing|literal|stem|comment|quote|verse|,)")
_MARKUP = re.compile(r"//|:[\w!-]+:|\[.*\]$|\w+::\S*\[|(?:={4,}|\*{4,}|--|\+|\|===)$")
_LEAD = re.compile(r"=+ |\.+ |\.(?=\w)|\|\s*|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): ")


def _unread(text: str) -> Iterator[tuple[int, int]]:
    fence, in_code, after_gap = "", False, True
    for match in _LINE.finditer(text):
        line = match[1].rstrip()
        if fence:
            fence = "" if line == fence else fence
        elif opening := _FENCE.match(line):
            fence, in_code = opening[0], False
        elif line == "--" and in_code:
            fence, in_code = line, False
        else:
            is_literal = after_gap and line[:1].isspace() and line.lstrip()[0] not in "*-."
            in_code, after_gap = bool(line and (in_code or is_literal or _CODE_STYLE.match(line))), not line
            if not (in_code or _MARKUP.match(line)):
                lead = _LEAD.match(line)
                yield match.start(), match.start() + (lead.end() if lead else 0)
                continue
        yield match.span()


def _read(text: str, name: str) -> Iterator[Passage]:
    text = without(text, template_code(text))
    return paragraphs(without(text, _unread(text)))


FORMAT = Format("asciidoc", (".adoc", ".asciidoc"), _read)
