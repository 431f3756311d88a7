"""Reads the labelled messages that `augment` is given, and writes them with their variants."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from tactful.cli.message_output import joined
from tactful.cli.views.display import report
from tactful.errors import TactfulError
from tactful.files.formats.rasa import INTENT
from tactful.files.nlu_document import NluDocument
from tactful.files.rows import Origin, Row
from tactful.files.tables import TEXT_NAMES, Table, open_output, output_format, read_table, write_table
from tactful.files.values import to_cell, to_utf8
from tactful.files.writing import mirrors_folder
from tactful.measure.notices import Notice
from tactful.restyling import StyleScores
from tactful.restyling.augmentation import Augmenter, Variant
from tactful.text.message import checked_text

_LABEL_NAMES = ("label", INTENT, "category", "class")
_STYLE = "style"

Variants = Sequence[Sequence[Variant]]


@dataclass(frozen=True)
class Examples:
    rows: list[Row]
    texts: list[str]
    labels: list[str]
    column: str
    label: str
    document: NluDocument | None  # Where the input is Rasa YAML.
    origin: Origin


def read_examples(
    path: Path, column: str | None, label: str | None, format: str | None, encoding: str | None
) -> Examples:
    """Every fault is found here, before any work is done."""
    expect = [*([column] if column else TEXT_NAMES), *([label] if label else _LABEL_NAMES)]
    with read_table(None if path == Path("-") else path, expect, format, encoding, "csv") as table:
        column = table.text_column(column)
        label = table.column(label or table.find_column(*_LABEL_NAMES) or _LABEL_NAMES[0], "--label")
        for note in table.notes:
            report(note)
        rows = [(row, *_example(table, row, column, label)) for row in table]
    if not rows:
        raise TactfulError(
            f"{table.name} has no examples. Give a file with a message and a label in each row."
        )
    if column == label:
        raise TactfulError(f"{label!r} is the column of messages. Name the column of labels with --label.")
    originals, texts, labels = map(list, zip(*rows, strict=True))
    # A pipe cannot be read again, so its YAML is written afresh.
    document = NluDocument.read(path, encoding) if table.format.name == "rasa" and path.is_file() else None
    return Examples(originals, texts, labels, column, label, document, table.origin)


def _example(table: Table, row: Row, column: str, label: str) -> tuple[str, str]:
    place = table.place(row)
    if row.error:
        raise TactfulError(f"{place}: {row.error}. Correct or remove it.")
    if column not in row.fields:
        raise TactfulError(f"{place}: it has no field named {column!r}. Add it, or remove the row.")
    text, name = table.text(row, column), to_cell(row.fields.get(label)).strip()
    if text.strip() and not name:
        raise TactfulError(f"{place}: {label!r} is empty. Fill it in, or remove the row.")
    try:
        return checked_text(text), name
    except TactfulError as error:
        raise TactfulError(f"{place}: {error}") from error


def packed_variants(augmenter: Augmenter, text: str) -> list[Any]:
    """What is needed of a text's variants, in a form that JSON can hold."""
    return [(v.text, v.style, tuple(v.scores), [astuple(w) for w in v.warnings]) for v in augmenter(text)]


def unpacked_variants(packed: list[Any]) -> list[Variant]:
    return [
        Variant(text, style, StyleScores(*scores), (), tuple(Notice(*each) for each in warnings))
        for text, style, scores, warnings in packed
    ]


@contextmanager
def variant_writer(
    examples: Examples, path: Path | None, format: str | None, exact_csv: bool
) -> Iterator[Callable[[Variants], object]]:
    """Yields a function that takes the variants to write for each example."""
    mirrors = mirrors_folder(path, format, examples.origin)
    chosen, document = output_format(None if mirrors else path, format), examples.document
    if not chosen.has_fields:
        raise TactfulError("Plain text would lose the labels. Write a table, such as .csv, or Rasa's .yml.")
    if chosen.name == "rasa" and document:
        with open_output(path) as stream:
            yield lambda kept: stream.write(to_utf8(_spliced(document, kept)))
        return
    with write_table(path, format, exact_csv=exact_csv, origin=examples.origin) as writer:

        def write(kept: Variants) -> None:
            for row, variants in zip(examples.rows, kept, strict=True):
                for variant in variants:
                    writer.write(_record(examples, row.fields, variant, for_rasa=chosen.name == "rasa"), row)

        yield write


def _record(examples: Examples, fields: dict[str, Any], variant: Variant, for_rasa: bool) -> dict[str, Any]:
    if for_rasa:
        others = {k: v for k, v in fields.items() if k not in (examples.column, examples.label)}
        return joined(others, {examples.column: variant.text, INTENT: fields.get(examples.label)})
    changed = variant.text != to_cell(fields[examples.column])
    return joined(fields | ({examples.column: variant.text} if changed else {}), {_STYLE: variant.style})


def _spliced(document: NluDocument, kept: Variants) -> str:
    """Without the originals, an example's first variant takes its place."""
    replaced = {index: variants[0].text for index, variants in enumerate(kept) if variants}
    added = {index: [variant.text for variant in variants[1:]] for index, variants in enumerate(kept)}
    return document.edited(added, replaced)
