"""Rewrites the messages in a bot's domain or a translation file, and nothing else in it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from tactful.checking.documents import MAX_CHARACTERS, Document
from tactful.checking.fixing import File
from tactful.checking.formats import suffixes
from tactful.checking.formats.json import parsed
from tactful.checking.markup import forms, is_label, keeps_markup
from tactful.checking.passages import Passage
from tactful.checking.settings import Settings
from tactful.errors import TactfulError
from tactful.files.columns import TEXT_NAMES
from tactful.files.rows import folded
from tactful.files.yaml_nodes import load_yaml
from tactful.rewriting.result import Rewrite
from tactful.text.edits import Edit

_ONLY_TEMPLATES = ("gettext", "android", "apple")
_RASA_DATA = ("nlu", "stories", "rules")


def template_file(path: Path, encoding: str | None) -> File | None:
    """The file, if it holds templates and is no table of messages."""
    format = suffixes().get(path.suffix.lower())
    if format in _ONLY_TEMPLATES or path.suffix.lower() == ".arb":
        return File.read(path, Settings(), encoding=encoding)
    if format not in ("json", "yaml") or not path.is_file() or path.stat().st_size > MAX_CHARACTERS:
        return None
    try:
        file = File.read(path, Settings(), encoding=encoding)
    except TactfulError:  # The readers of tables take more, and have their own errors.
        return None
    text = file.document.text
    if format == "json":
        return file if _is_catalogue(parsed(text, str(path))[1]) else None
    tops = [each.value for each in load_yaml(text, str(path))]
    is_domain = all(isinstance(top, dict) and top.keys().isdisjoint(_RASA_DATA) for top in tops)
    return file if is_domain and file.document.passages else None


def rewritten(file: File, rewrite: Callable[[str], Rewrite], warn: Callable[[int, str], None]) -> File:
    """`warn` takes a line and a warning."""
    document = file.document
    return file.edited([tuple(_edits(document, passage, rewrite, warn)) for passage in document.passages])


def _edits(
    document: Document, passage: Passage, rewrite: Callable[[str], Rewrite], warn: Callable[[int, str], None]
) -> Iterator[Edit]:
    spans = list(forms(passage.text, passage.voice)) if passage.editable else []
    # Around ICU's branches, an added word would be said twice.
    for start, end in spans[1:] if len(spans) > 1 and spans[0][1] == len(passage.text) else spans:
        said = passage.text[start:end]
        is_speech = said.strip() and not (passage.voice == "template" and is_label(said))
        if not is_speech or document.is_off(passage, start, end):
            continue
        result = rewrite(said)
        for warning in (each for each in result.warnings if each.code in ("reword", "style", "fallback")):
            warn(document.lines.line_and_column(passage.places[start])[0], warning.message)
        if keeps_markup(said, result.rewrite):
            yield from (replace(e, start=start + e.start, end=start + e.end) for e in result.edits)


def _is_catalogue(value: Any) -> bool:
    """Keys that lead to strings, unlike one record with a text, or a list of records."""
    if not isinstance(value, dict) or not value:
        return False
    is_flat = not any(isinstance(item, dict) for item in value.values())
    if is_flat and any(folded(key) in TEXT_NAMES for key in value):
        return False
    waiting = list(value.values())
    while waiting:
        item = waiting.pop()
        if isinstance(item, list) and any(isinstance(each, dict) for each in item):
            return False
        waiting += item.values() if isinstance(item, dict) else ()
    return True
