"""Reads the labelled messages that `augment` is given, and writes them with their variants."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from tactful.cli.views.display import report
from tactful.errors import TactfulError
from tactful.files.formats.rasa import INTENT
from tactful.files.rows import Amended, Origin, Row
from tactful.files.tables import TEXT_NAMES, Table, read_table, write_table
from tactful.files.values import to_cell
from tactful.files.writing import format_for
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
    origin: Origin


def read_examples(
    path: Path,
    column: str | None,
    label: str | None,
    format: str | None,
    encoding: str | None,
    output: Path | None,
) -> Examples:
    """Every fault is found here, before any work is done."""
    expect = [*([column] if column else TEXT_NAMES), *([label] if label else _LABEL_NAMES)]
    with read_table(None if path == Path("-") else path, expect, format, encoding, "csv", output) as table:
        column = table.text_column(column, besides=[label and table.find_column(label)])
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
    return Examples(originals, texts, labels, column, label, table.origin)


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
    chosen, column = format_for(path, format, examples.origin), examples.column
    if not chosen.has_fields:
        raise TactfulError("Plain text would lose the labels. Write a table, such as .csv, or Rasa's .yml.")
    becomes_rasa = chosen.name == "rasa" and examples.origin.format != "rasa"
    with write_table(path, chosen.name, (), exact_csv, examples.origin, row_for_row=False) as writer:

        def write(kept: Variants) -> None:
            for row, variants in zip(examples.rows, kept, strict=True):
                others = {k: v for k, v in row.fields.items() if k not in (column, examples.label)}
                for variant in variants:
                    if becomes_rasa:
                        example = {column: variant.text, INTENT: row.fields.get(examples.label)}
                        writer.write(Amended(Row(row.line, others), example))
                        continue
                    changed = {column: variant.text} if variant.text != to_cell(row.fields[column]) else {}
                    writer.amend(row, {} if chosen.name == "rasa" else {_STYLE: variant.style}, changed)

        yield write
