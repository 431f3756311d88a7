"""The string values of JSON, which may have comments, and of Flutter's ARB."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tactful.checking.formats import Format
from tactful.checking.keys import is_speech
from tactful.checking.passages import Passage, blanked, unescaped
from tactful.errors import TactfulError

_STRING = r'"((?>(?:[^"\\]++|\\.)*))"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*+|/\*.*?(?:\*/|\Z))", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|(,(?=\s*+[\]}}]))", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}(\s*+:)?|[{{}}]")
_ESCAPE = re.compile(r"\\ud[89ab]..\\ud[c-f]..|\\u....|\\.", re.IGNORECASE)
# Browser extensions and FormatJS keep a note for translators beside each message.
_MESSAGE_KEYS, _NOTE_KEYS = {"message", "defaultMessage"}, {"description", "example"}


def escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def parsed(text: str, name: str) -> tuple[str, Any]:
    """The text less its comments and last commas, and the value."""
    for extra in (_COMMENT, _LAST_COMMA):
        text = extra.sub(lambda match: blanked(match) if match[2] else match[0], text)
    try:
        return text, json.loads(text if text.strip() else "{}", parse_int=float)
    except json.JSONDecodeError as error:
        raise TactfulError(
            f"{name}, line {error.lineno}, column {error.colno}: it is not valid JSON ({error.msg}). "
            "Correct it, or exclude the file."
        ) from error
    except RecursionError as error:
        raise TactfulError(f"{name} is nested too deeply. Flatten it, or exclude the file.") from error


def _read(text: str, name: str) -> Iterator[Passage]:
    text = parsed(text, name)[0]
    keys: list[str] = []
    siblings: list[set[str]] = [set()]
    values = []
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            keys.append("")
            siblings.append(set())
        elif token[0] == "}":
            del keys[-1], siblings[-1]
        elif token[2]:
            keys[-1] = token[1]
            siblings[-1].add(token[1])
        elif is_speech(keys):
            values.append((token.span(1), siblings[-1] if _NOTE_KEYS.intersection(keys[-1:]) else set()))
    for span, beside in values:
        if _MESSAGE_KEYS.isdisjoint(beside):
            value = unescaped(text, [span], _ESCAPE, lambda typed: json.loads(f'"{typed}"'))
            yield Passage(*value, "template", escaped=escaped)


FORMAT = Format("json", (".json", ".jsonc", ".arb"), _read)
