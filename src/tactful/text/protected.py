"""Spans that are neither scored nor edited.

Every pattern either cannot run past its own opening character or starts only at the edge of a run,
so that hostile repeats cost linear time.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator

from tactful.text.blocks import find_blocks
from tactful.text.spans import Span
from tactful.text.typed import find_typed

_HTML = (
    "a|abbr|b|big|body|br|button|center|del|div|em|font|h[1-6]|head|hr|html|i|img|input|ins|label|li|mark|ol|p"
    "|s|small|span|speak|strong|sub|sup|table|tbody|td|th|thead|tr|u|ul"
)
_INLINE = {
    "code": r"(?<!`)```[^`]+```|(?<!`)``(?:[^`\n]|`(?!`)){1,200}``|`[^`\n]+`"
    r"|<(?P<tag>code|pre|kbd|tt|blockquote|script|style)\b[^<>]*>(?>(?:[^<]|<(?!/?(?P=tag)))*)</(?P=tag)>",
    "markup": rf"(?i:</?(?:{_HTML})(?:\s[^<>]*|/)?>)|<!--[^<>]*-->|\x1b\[[\d;]*+m"
    r"|(?<![^\r\n])(?>(?:(?:>|&gt;) ?)+)(?![\d=])",
    "link": r"!?\[[^\[\]\n]*\](?:\((?>(?:[^()\n]|\([^()\n]*\))*)\)|\{[^{}\n]*\}|\[ *\{[^\[\]\n]*\} *\])",
    "url": r"(?<![\w.+-])(?:[a-zA-Z][\w+.-]{1,15}://|www\.|mailto:)"
    r"(?:[^\s<>\"()]|\([^\s<>\"()]*\))*(?:[^\s<>\"().,;:!?'’”\]*]|\([^\s<>\"()]*\))",
    "address": r"(?<![\w.+%-])[\w.+%-]++@[\w-]++(?:\.[\w-]++)+",
    "mention": r"(?<![\w@])@\w++(?:[./-]\w++)*|<(?:@[!&]?\w|!(?:here|channel|everyone|subteam))[^<>\n]*>",
    "placeholder": r"%(?:\(\w+\)|\d\$)?[-+#0]?\d{0,3}(?:\.\d)?[sdifr@](?![a-z])|(?<!\w\$)\$[A-Za-z_]\w*+"
    r"|%[A-Z_]{2,40}%|\*\|\w+\|\*"
    r"|\[\[[^\[\]\n]+\]\]|\[[^\[\]\s]{2,}\]|\[[A-Z][A-Za-z_ ]{1,30}\]|</?[A-Za-z@#][^<>\n]*>|&#?\w{2,8};"
    # :name, and an emoji's :code:. A face such as :p is shorter.
    r"|(?<![^\s(\[\"'])(?!:middle_finger:|:fu:)(?::[A-Za-z_]\w++(?:(?>(?:-\w++)*):)?|:[+-]1:)",
    "path": r"(?<![\w/\\.~:-])(?:(?:[A-Za-z]:\\|\\\\|~/|\.{1,2}/|/(?=[\w.]))[\w.\\/~%+-]*[\w/\\]"
    r"|(?=[\w.-]++[/\\])(?>(?:[\w.-]++[/\\])+)(?:[\w-]++(?:\.\w++)+|(?<=[/\\])(?![\w.-]))(?<!\bw/)"
    r"|(?=[a-z])(?>(?:[\w.-]++/){2,})[\w-]++)",
    "identifier": r"(?<![\w.-])(?:[A-Za-z_]\w*+(?>(?:(?:\.|::|->)\w++){0,12})\((?!s\))[^()\n]{0,60}\)"
    r"|[A-Za-z_][\w-]++(?>(?:\.[a-z][\w-]++)+)(?:\.[a-z]\b)?(?:/[\w/.=?&%#-]*[\w/])?"
    r"|[A-Za-z_][\w-]++\.[b-hj-tv-zR](?![\w'’]|\.\w)|[a-z](?>(?:\.[a-z]\w++)+)"
    r"|(?:[A-Za-z]\w*+\.){0,6}[A-Za-z][^\W_]*+(?>(?:_++[^\W_]++)+)"
    r"|--[a-z][\w=-]*+(?<![\w]--))",
    "quotation": r"(?<![\w\"])\"(?>(?:[^\"\n]|\n(?!\r?\n))+)\"|“[^“”]*+”|«[^«»]*+»|``[^`\n]*?''"
    r"|(?<![\w'’])['‘](?!(?:s|m|d|ll|re|ve|em|cause|cos|till?|n|bout|[Tt]is|[Tt]was|\d\ds?)\b)(?=\w)(?>(?:[^'‘’\n]|(?<=\w)['’](?=\w))+)['’](?!\w)",
    "braces": r"[$#%]?\{",
}
# No span starts in an ordinary word, so a run of them is passed in one step and not tried at every letter.
_PROSE = r"(?<!\S)(?>(?:[^\W_]++(?>(?:['’-][^\W_]++)*)[.,;:!?]*+(?:\s++|\Z))+)"
_INLINE_PATTERN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in {"prose": _PROSE, **_INLINE}.items())
)
_BRACE = re.compile("[{}]")

BLOCK_KINDS = frozenset({"block code", "quote", "earlier mail", "header", "signature", "disclaimer"})
# Words that a person might expect to be judged. A link or a placeholder is read, as a thing with no tone.
SKIPPED_KINDS = BLOCK_KINDS | {"quotation", "code"}


def find_protected(text: str, read_all: bool = False) -> list[Span]:
    """All protected spans, in order and not overlapping. With `read_all`, everyone's prose is left out."""
    spans: list[Span] = []
    closers = _brace_pairs(text) if "{" in text else {}
    position = 0
    for block in find_blocks(text, only_code=read_all):
        spans += _inline(text, position, block.start, closers, read_all)
        spans.append(block)
        position = block.end
    spans += _inline(text, position, len(text), closers, read_all)
    typed = [span for span in find_typed(text) if not _overlaps(span, spans)]
    return sorted([*spans, *typed], key=lambda span: span.start) if typed else spans


def _overlaps(span: Span, others: list[Span]) -> bool:
    following = bisect_right(others, span.start, key=lambda other: other.end)
    return following < len(others) and others[following].start < span.end


def _inline(text: str, position: int, end: int, closers: dict[int, int], read_all: bool) -> Iterator[Span]:
    while match := _INLINE_PATTERN.search(text, position, end):
        position = match.end()
        if match.lastgroup == "prose":
            continue
        if read_all and match.lastgroup == "quotation":
            position = match.start() + 1
        elif match.lastgroup != "braces":
            yield Span(match.start(), position, match.lastgroup or "code")
        elif closers.get(position - 1, end) < end:
            position = closers[position - 1] + 1
            yield Span(match.start(), position, "placeholder")


def _brace_pairs(text: str) -> dict[int, int]:
    """Where each opening brace closes. ICU plurals nest, which a pattern cannot follow."""
    pairs, opened = {}, []
    for brace in _BRACE.finditer(text):
        if brace.group() == "{":
            opened.append(brace.start())
        elif opened:
            pairs[opened.pop()] = brace.start()
    return pairs
