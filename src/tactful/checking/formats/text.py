"""Plain text, a paragraph at a time."""

import re
from collections.abc import Iterator

from tactful.checking.formats import Format
from tactful.checking.passages import Passage
from tactful.text.blocks import find_blocks

_PARAGRAPH = re.compile(r"\S[^\r\n]*+(?>(?:(?:\r\n?+|\n)[ \t]*+\S[^\r\n]*+)*)")
# Code that a site's generator shows as it is: Hugo's shortcodes, and Liquid's and Jinja's blocks.
_CODE_TAGS = "highlight|code|codeblock|code-block|raw|verbatim|comment|mermaid|katex|math|terminal|console"
_TAG = re.compile(rf"\{{(?:\{{[<%]|%)-?\s*+(/\s*+|end)?({_CODE_TAGS})(?![\w-])[^{{}}]{{0,500}}\}}\}}?")


def paragraphs(text: str) -> Iterator[Passage]:
    for paragraph in _PARAGRAPH.finditer(text):
        yield Passage(paragraph.group(), range(paragraph.start(), paragraph.end() + 1))


def without(text: str, spans: Iterator[tuple[int, int]]) -> str:
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], re.sub(r"[^\r\n]", " ", text[start:end])]
        position = end
    return "".join(parts) + text[position:]


def template_code(text: str) -> Iterator[tuple[int, int]]:
    """From each opening tag to its closing one. A tag that nothing closes stands alone."""
    tags = list(_TAG.finditer(text))
    last_closed = {tag[2]: tag.start() for tag in tags if tag[1]}
    opening = None
    for tag in tags:
        if opening is None and not tag[1] and last_closed.get(tag[2], -1) > tag.start():
            opening = tag
        elif opening and tag[1] and tag[2] == opening[2]:
            yield opening.start(), tag.end()
            opening = None


def _read(text: str, name: str) -> Iterator[Passage]:
    text = without(text, template_code(text))
    return paragraphs(without(text, ((block.start, block.end) for block in find_blocks(text))))


FORMAT = Format("text", (".txt",), _read)
