"""Rasa NLU YAML. Each example is a row of `text`, with its entity annotations, and `intent`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import Any

from tactful._guards import tell
from tactful.errors import TactfulError
from tactful.files.formats import Format, Sink, WriteRecord
from tactful.files.nlu_document import NluDocument, one_line
from tactful.files.rasa_rules import check_intent, loadable, without_false_entities
from tactful.files.rows import ERROR, TEXT, Amended, Contents, Origin, Row, folded
from tactful.files.source import Source
from tactful.files.values import to_cell, to_utf8
from tactful.files.yaml_nodes import quoted, read_yaml_text

INTENT, METADATA, REWRITE = "intent", "metadata", "rewrite"
_TEXT_NAMES = ("utterance", "sentence", "message", "query", "example")
_INTENT_NAMES = (INTENT, "label", "category", "class")
_BARE_NAME = re.compile(r"(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z_][\w/.-]*", re.IGNORECASE | re.ASCII)


def _read(source: Source, expect: Sequence[str]) -> Contents:
    # Rasa's data folder holds rules and stories too.
    document = NluDocument(read_yaml_text(source), source.name, may_be_other=source.outer is not source)
    has_metadata = any(example.metadata is not None for example in document.examples)
    columns = (TEXT, INTENT, METADATA) if has_metadata else (TEXT, INTENT)
    rows = (
        Row(each.line, dict(zip(columns, (each.text, each.intent, each.metadata), strict=False)), typed=index)
        for index, each in enumerate(document.examples)
    )
    source.notes += document.notes
    return Contents(rows, columns, origin=Origin(write_back=partial(_write_back, document)))


@contextmanager
def _write_back(document: NluDocument, sink: Sink) -> Iterator[WriteRecord]:
    """An example's first record takes its place, and any others follow it. A bad row keeps its example."""
    texts: dict[int, list[str]] = defaultdict(list)

    def write(record: Mapping[str, Any]) -> None:
        assert isinstance(record, Amended)
        if sink.row_for_row and record.added and not record.added.keys() & {REWRITE, ERROR}:
            raise TactfulError("Rasa YAML has no place for these results. Write a table, such as .csv.")
        texts[record.row.typed].append(to_cell(record.added.get(REWRITE, record[TEXT])))

    yield write
    replaced = {index: first for index, (first, *_) in texts.items()}
    edited = document.edited({index: others for index, (_, *others) in texts.items()}, replaced)
    sink.stream.write(to_utf8(edited))


@contextmanager
def _write_anew(sink: Sink) -> Iterator[WriteRecord]:
    intents: dict[str, list[tuple[str, dict[str, Any]]]] = defaultdict(list)

    def write(record: Mapping[str, Any]) -> None:
        # What follows a rewrite describes it, and is no part of the training data.
        fields = dict(takewhile(lambda pair: pair[0] != REWRITE, record.items()))
        original, intent = _take(fields, (sink.origin.text, *_TEXT_NAMES)), _take(fields, _INTENT_NAMES)
        text = one_line(to_cell(record.get(REWRITE)) or original)
        if text and not intent.strip():
            raise TactfulError(f"{text[:40]!r} has no intent, which Rasa YAML needs. Give it one.")
        if isinstance(fields.get(METADATA), dict):
            fields = fields.pop(METADATA) | fields
        if text:
            check_intent(intent)
            if (plain := without_false_entities(text)) != text:
                tell(f"Rasa would misread the brackets in {text[:60]!r}, so a space now follows them.")
            intents[intent].append((plain, {k: v for k, v in fields.items() if v not in (None, "")}))

    yield write
    sections = "\n".join(_section(*each) for each in intents.items())
    sink.stream.write(to_utf8(loadable('version: "3.1"\n\nnlu:' + (f"\n{sections}" if intents else " []\n"))))


def _take(fields: dict[str, Any], names: Sequence[str]) -> str:
    by_folded = {folded(name): name for name in fields}
    for name in names:
        if folded(name) in by_folded:
            return to_cell(fields.pop(by_folded[folded(name)]))
    raise TactfulError(
        f"Rasa YAML needs a column named {names[0]!r} or {names[1]!r}. Rename one, or write another format."
    )


def _section(intent: str, examples: list[tuple[str, dict[str, Any]]]) -> str:
    lines = [f"- intent: {intent if _BARE_NAME.fullmatch(intent) else quoted(intent)}"]
    if any(metadata for _, metadata in examples):
        lines.append("  examples:")
        for text, metadata in examples:
            lines += ["  - text: |", f"      {text}", *[f"    metadata: {quoted(metadata)}"] * bool(metadata)]
    else:
        lines += ["  examples: |", *(f"    - {text}" for text, _ in examples)]
    return "\n".join(lines) + "\n"


FORMAT = Format("rasa", (".yml", ".yaml"), _read, _write_anew)
