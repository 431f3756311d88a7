"""Android's string resources: strings, plurals and arrays."""

import html
import re
from collections.abc import Iterator
from xml.parsers import expat

from tactful.checking.formats import Format, OtherFormat
from tactful.checking.formats.apple import BACKSLASH, unslashed
from tactful.checking.passages import Passage, unescaped
from tactful.errors import TactfulError

_ROOT = re.compile(r"\s*+(?>(?:<\?.*?\?>\s*+|<!--.*?-->\s*+)*)<(?:!DOCTYPE\s++)?resources\b", re.DOTALL)
_TAG = re.compile(r"""<(?>(?:[^>"']++|"[^"]*+"|'[^']*+')*)>\s*+""")
# Other entities stay as typed, since they may be markup.
_ESCAPE = re.compile(
    rf"""{BACKSLASH}|&(?:amp|apos|quot|#0*3[49]|#x2[27]|#8217|#x2019);|<!\[CDATA\[|\]\]>|\s{{2,}}"""
)
_HOLDERS = (["string"], ["plurals", "item"], ["string-array", "item"])


def _read(text: str, name: str) -> Iterator[Passage]:
    if not _ROOT.match(text):
        raise OtherFormat(f"Cannot check {name}: the only XML that is read is Android's <resources>.")
    for start, end in _elements(text, name):
        tag = _TAG.match(text, start)
        start = tag.end() if tag else end
        end = start + len(text[start:end].rstrip())
        is_quoted = end - start > 1 and text[start] == text[end - 1] == '"'
        if start < end:
            value = unescaped(text, [(start + is_quoted, end - is_quoted)], _ESCAPE, _meaning)
            yield Passage(*value, "template", escaped=_escaped)


def _elements(text: str, name: str) -> list[tuple[int, int]]:
    """Where each message's opening and closing tags begin."""
    parser, content = expat.ParserCreate("utf-8"), text.encode(errors="replace")
    path: list[str] = []
    marks: list[int] = []

    def opened(tag: str, attributes: object) -> None:
        path.append(tag)
        if len(path) < 4 and path[1:] in _HOLDERS:
            marks.append(parser.CurrentByteIndex)

    def closed(tag: str) -> None:
        if len(path) < 4 and path[1:] in _HOLDERS:
            marks.append(parser.CurrentByteIndex)
        path.pop()

    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    parser.DefaultHandler = lambda data: None  # With this, entities are not expanded.
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise TactfulError(f"{name} is not valid XML ({error}). Correct it, or exclude the file.") from error
    offsets, characters, last = [], 0, 0
    for mark in marks:
        characters, last = characters + len(content[last:mark].decode()), mark
        offsets.append(characters)
    return list(zip(offsets[::2], offsets[1::2], strict=True))


def _meaning(typed: str) -> str:
    if typed[0] == "\\":
        return unslashed(typed)
    return html.unescape(typed) if typed[0] == "&" else " " if typed.isspace() else ""


def _escaped(text: str) -> str:
    text = re.sub(r"""['"\\](?![^<>]*>)""", r"\\\g<0>", text).replace("\n", "\\n")
    return re.sub(r"&(?!#?\w+;)", "&amp;", text)


FORMAT = Format("android", (".xml",), _read)
