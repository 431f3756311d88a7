"""Markdown, with the call-outs and the code tags that site generators add to it."""

import re
from collections.abc import Iterator, Sequence

from tactful.checking.formats import Format
from tactful.checking.formats.text import template_code, without
from tactful.checking.passages import LINE_END, Passage, blanked

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*[\r\n].*?[\r\n]\1[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_SOFT_BREAK = re.compile(r"(?<!  )(?<![\\>])\n")
_CALL_OUT = re.compile(r'^([ \t]*+)((?:!!!|\?\?\?\+?) \w|===[+!]? ")[^\r\n]*+', re.MULTILINE)
_FENCED_CALL_OUT = re.compile(r"^[ \t]*+:::[^\r\n]*+", re.MULTILINE)
_ALERT = re.compile(r"(?<=>)[ \t]*+\[![A-Za-z]++\]")


def read_markdown(text: str, disabled: Sequence[str] = ()) -> Iterator[Passage]:
    from markdown_it import MarkdownIt

    body = _FRONT_MATTER.sub(blanked, text).replace("\0", "\ufffd")  # As the parser does.
    body = _FENCED_CALL_OUT.sub(blanked, without(body, template_code(body)))
    # A call-out holds what is indented under it, just as a list item does.
    body = _CALL_OUT.sub(lambda match: f"{match[1]}-   #".ljust(len(match[0])), body)
    starts = [0, *(match.end() for match in LINE_END.finditer(body)), len(body)]
    quotes: list[bool] = []  # For each block quote that is open, whether it is someone else's words.
    in_table = position = 0
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join", *disabled])
    for token in parser.parse(body):
        first, stop = (starts[min(line, len(starts) - 1)] for line in token.map or (0, 0))
        if token.type == "blockquote_open":
            quotes.append(not _ALERT.search(body, first, min(stop, first + 40)))
        elif token.type == "blockquote_close":
            quotes.pop()
        in_table += token.nesting if token.tag == "table" else 0
        if token.type in ("inline", "html_block") and token.map and not any(quotes):
            # The parser takes the backslash off a bar in a table's cell.
            content = token.content.replace("|", "\\|") if in_table else token.content
            content = re.sub(r"\A\[![A-Za-z]++\]\s*+", "", content) if quotes else content
            content = "\n".join(line.lstrip() for line in content.rstrip().split("\n"))
            if content and (places := _places(body, content, max(first, position), stop)):
                position = places[-1]
                yield Passage(_SOFT_BREAK.sub(" ", content) if token.type == "inline" else content, places)


def _places(text: str, content: str, position: int, stop: int) -> list[int]:
    """Markdown's parser gives a block without its indentation and bullets, so each line is found again."""
    places: list[int] = []
    for line in content.split("\n"):
        start = text.find(line, position, stop)
        if start < 0:
            return []
        position = start + len(line)
        places += range(start, position + 1)
    return places


FORMAT = Format("markdown", (".md", ".markdown"), lambda text, name: read_markdown(text))
