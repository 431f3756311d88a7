"""MDX: Markdown with imports and components, in which indentation does not make code."""

import re
from collections.abc import Iterator

from tactful.checking.formats import Format
from tactful.checking.formats.markdown import read_markdown
from tactful.checking.passages import Passage, blanked

_SCRIPT = re.compile(r"^(?:import|export) [^\r\n]*+(?>(?:\r?\n[ \t]*+(?!```)\S[^\r\n]*+)*)", re.MULTILINE)
# The parser would miss an indented fence, and would take what a component holds for HTML.
_FENCE = re.compile(r"^[ \t]*+(`{3,}+(?![^\r\n]*`)|~{3,}+).*?(?:^[ \t]*+\1|\Z)", re.MULTILINE | re.DOTALL)
_COMPONENT = re.compile(r"^[ \t]*+</?[A-Z][\w.]*+(?:\s[^<>]{0,2000})?/?>(?=[ \t]*+\r?$)", re.MULTILINE)


def _read(text: str, name: str) -> Iterator[Passage]:
    for unread in (_FENCE, _SCRIPT, _COMPONENT):
        text = unread.sub(blanked, text)
    return read_markdown(text, ["code"])


FORMAT = Format("mdx", (".mdx",), _read)
