"""The string values of YAML, such as a Rasa domain's responses."""

import re
from collections.abc import Callable, Iterator

from tactful.checking.formats import Format
from tactful.checking.formats.json import escaped
from tactful.checking.keys import is_speech, rasa_sections
from tactful.checking.passages import Passage
from tactful.files.yaml_nodes import load_yaml, offsets, quoted, string_values

_UNSAFE_UNQUOTED = re.compile(r"^[^\w(]|:(?:\s|$)|\s#|[,\[\]{}]")
_ESCAPED: dict[str, Callable[[str], str]] = {'"': escaped, "'": lambda text: text.replace("'", "''")}


def _read(text: str, name: str) -> Iterator[Passage]:
    for document in load_yaml(text, name):
        others = rasa_sections(document.value if isinstance(document.value, dict) else ())
        for keys, node in string_values(document):
            if is_speech(keys) and others.isdisjoint(keys[:1]):
                yield Passage(
                    str(node.value),
                    offsets(text, node),
                    "reply" if keys[:1] == ("responses",) else "template",
                    escaped=_ESCAPED.get(node.style, str),
                    quoted=None if node.style else _quoted,
                )


def _quoted(old: str, new: str) -> str | None:
    return None if {*_UNSAFE_UNQUOTED.findall(new)} <= {*_UNSAFE_UNQUOTED.findall(old)} else quoted(new)


FORMAT = Format("yaml", (".yml", ".yaml"), _read)
