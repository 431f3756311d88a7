"""reStructuredText. What is indented is prose, unless it is announced as code or is a comment."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tactful.checking.formats import Format
from tactful.checking.formats.text import paragraphs, without
from tactful.checking.passages import Passage, unescaped

_LINE = re.compile(r"([ \t]*+)([^\r\n]*+)(?:\r\n?|\n|\Z)")
_DIRECTIVE = re.compile(r"\.\. (?:\|[^|]++\| )?([\w:.+-]+?)::(?: |$)")
_HOLDS_CODE = re.compile(
    r"code|literal|test|math|raw|toctree|autosummary|graph|python|jupyter|plot|mermaid|uml|csv|prompt|console"
)
_OPENS_WITH_PROSE = re.compile("note|warning|tip|important|caution|danger|attention|hint|error|seealso")
_FOOTNOTE = re.compile(r"\.\. \[[^\]]++\] ")
_FIELD = re.compile(r":[^:`]{1,80}:(?: |$)")
_UNDERLINE = re.compile(r"""[\r\n][ \t]*+([-=~^*+#"'`])\1{2,}[ \t]*\Z""")
_INDENT = re.compile(r"(?<=[\r\n])[ \t]++")


def _unread(text: str) -> Iterator[tuple[int, int]]:
    code_beyond, in_doctest = None, False
    for match in _LINE.finditer(text):
        indent, line = len(match[1].expandtabs()), match[2].rstrip()
        in_doctest = bool(line) and (in_doctest or line.startswith(">>>"))
        if not line or in_doctest or (code_beyond is not None and indent > code_beyond):
            yield match.span()
            continue
        code_beyond, lead = None, _FOOTNOTE.match(line) or _FIELD.match(line)
        if directive := _DIRECTIVE.match(line):
            code_beyond = indent if _HOLDS_CODE.search(directive[1]) else None
            opens = _OPENS_WITH_PROSE.fullmatch(directive[1])
            yield match.start(), match.start(2) + (directive.end() if opens else len(line))
        elif lead:
            yield match.start(), match.start(2) + lead.end()
        elif line == ".." or line.startswith(".. "):
            code_beyond = indent
            yield match.span()
        if line.endswith("::") and not directive:
            code_beyond = indent


def _read(text: str, name: str) -> Iterator[Passage]:
    prose = without(text, _unread(text))
    for passage in paragraphs(prose):
        flush, places = unescaped(prose, [(passage.places[0], passage.places[-1])], _INDENT, lambda _: "")
        # A title that outgrows its underline is no longer a title, nor is a cell that outgrows its table.
        is_ruled = _UNDERLINE.search(flush) or flush.startswith(("+-", "=="))
        yield replace(passage, text=flush, places=places, editable=not is_ruled)


FORMAT = Format("rst", (".rst",), _read)
