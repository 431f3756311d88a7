"""What Rasa's own reader rejects or misreads, though it is valid YAML."""

import json
import re

from tactful.errors import TactfulError

# Rasa takes any [words] before a bracket for an entity.
_BRACKETS = re.compile(r"(\[[^\]]{1,1000}\])(?=(\([^:)][^)]{0,1000}\)|\{[^}]{1,2000}\}|\[[^\]]{0,4000}\]))")
_LABEL = re.compile(r"\([\w -][\w .-]*(?::(?!//)[^)]+)?\)")
_LINK = re.compile(r"\((?:mailto:|tel:|www\.)|\([\w.-]+\.(?:com|org|net|html?|md|pdf)\)")
_ESCAPE = re.compile(r"\\[uU]")
_BROKEN_ESCAPE = re.compile(r"\\(?:u(?![0-9a-fA-F]{4})|U(?![0-9a-fA-F]{8}))")
_NOT_ASCII = "# Keep this “non-ASCII” line: without one, Rasa reads a backslash and a u as an escape."


def check_intent(intent: str) -> None:
    if intent.count("/") > 1:
        raise TactfulError(
            f"The intent {intent[:60]!r} has more than one '/', which Rasa rejects. Rename it."
        )


def without_false_entities(example: str) -> str:
    """Rasa has no escape for `m[0][1]` or a Markdown link, so a space parts the brackets."""
    return _BRACKETS.sub(lambda match: match[1] + " " * (not _is_label(match[2])), example)


def _is_label(label: str) -> bool:
    if label.startswith("("):
        return bool(_LABEL.fullmatch(label)) and not _LINK.match(label)
    try:
        value = json.loads(label)
    except (ValueError, RecursionError):
        return False
    entities = value if isinstance(value, list) else [value]
    return bool(entities) and all(
        isinstance(each, dict) and isinstance(each.get("entity"), str) for each in entities
    )


def loadable(document: str, line_end: str = "\n", was_ascii: bool = False) -> str:
    r"""Rasa undoes escapes in a file that is all ASCII before it parses it, and fails on C:\users.

    A file that `was_ascii` before it was edited may rely on that for its sound escapes.
    """
    if not (document.isascii() and (_BROKEN_ESCAPE if was_ascii else _ESCAPE).search(document)):
        return document
    return document + line_end * (not document.endswith(("\r", "\n"))) + _NOT_ASCII + line_end
