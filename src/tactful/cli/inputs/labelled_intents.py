"""Reads the labelled messages that an intent classifier is trained or tested on."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from tactful.cli.views.display import excerpt, report
from tactful.errors import TactfulError
from tactful.files.rows import folded
from tactful.files.tables import TEXT_NAMES, Table, read_table
from tactful.intents.classifier import readable

MAX_ROWS, MAX_INTENTS, LONGEST_INTENT = 100_000, 1000, 200
_LABEL_NAMES = ("intent", "label", "category", "class")
_FEW = 3

Examples = list[tuple[str, str]]


@dataclass(frozen=True)
class Layout:
    column: str | None = None
    label: str | None = None
    format: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Test:
    in_scope: Examples
    out_of_scope: list[str]


def read_training(path: Path | None, layout: Layout, originals_only: bool) -> Examples:
    name, rows = _read(path, layout, originals_only)
    if unlabelled := [line for line, _, intent in rows if not intent]:
        report(
            f"{name}: rows left out for want of an intent: {len(unlabelled):,}, from line {unlabelled[0]}."
        )
    examples = [(text, intent) for _, text, intent in rows if intent]
    counts = Counter(intent for _, intent in examples)
    if len(counts) < 2:
        raise TactfulError(
            f"{name} has {'only one intent' if counts else 'no labelled messages'}, and a classifier needs "
            "at least two intents. Add examples, or check --label."
        )
    if len(counts) > MAX_INTENTS or len(counts) == len(examples) > 100:
        raise TactfulError(
            f"{name} has {len(counts):,} intents in {len(examples):,} rows. Check --label: it must name a "
            f"column of at most {MAX_INTENTS:,} intents, which messages share."
        )
    _warn_of_doubtful_labels(examples, counts)
    return examples


def read_test(path: Path, layout: Layout, training: Examples) -> Test:
    """A message with no label, or with one that is not trained, is out of scope."""
    name, rows = _read(path, layout, originals_only=True, renamed=True)
    known = {intent for _, intent in training}
    spellings = {folded(intent): intent for intent in sorted(known)}
    in_scope = [(text, intent) for _, text, intent in rows if intent in known]
    unknown = Counter(intent for _, _, intent in rows if intent not in known)
    if misspelled := next((intent for intent in unknown if intent and folded(intent) in spellings), None):
        raise TactfulError(
            f"{name} has the intent {misspelled!r} where the training file has "
            f"{spellings[folded(misspelled)]!r}. Spell them alike."
        )
    if not in_scope:
        raise TactfulError(f"{name} has no message with an intent of the training file. Check its labels.")
    if unknown:
        labels = ", ".join(
            repr(excerpt(intent)) if intent else "none" for intent, _ in unknown.most_common(3)
        )
        more = ", ..." if len(unknown) > 3 else ""
        report(f"{name}: taken as out of scope: {unknown.total():,} (labels: {labels}{more}).")
    trained = {text.casefold() for text, _ in training}
    if seen := sum(text.casefold() in trained for text, _ in in_scope):
        report(
            f"{name}: also in the training file, which flatters the accuracy: {seen:,} of {len(in_scope):,}."
        )
    return Test(in_scope, [text for _, text, intent in rows if intent not in known])


def intent_name(label: str) -> str:
    return readable(" ".join(unicodedata.normalize("NFC", label).split()))


def _read(
    path: Path | None, layout: Layout, originals_only: bool, renamed: bool = False
) -> tuple[str, list[tuple[int, str, str]]]:
    """The (line, text, intent) rows. A `renamed` file may have the usual columns in place of those named."""
    expect = [
        *([layout.column] if layout.column else TEXT_NAMES),
        *([layout.label] if layout.label else _LABEL_NAMES),
    ]
    rows, restyled = [], 0
    form = None if renamed and path and path.suffix else layout.format
    with read_table(None if path == Path("-") else path, expect, form, layout.encoding, "csv") as table:
        column, label = (
            None
            if name and (renamed or table.format.name == "rasa") and not table.find_column(name)
            else name
            for name in (layout.column, layout.label)
        )
        texts, labels = table.text_column(column), _label_column(table, label)
        if texts == labels:
            raise TactfulError(f"{texts!r} cannot hold both the messages and the intents. Check --label.")
        styles = table.find_column("style") if originals_only and folded(labels) != "style" else None
        for row in table:
            if row.error:
                raise TactfulError(f"{table.name}, line {row.line}: {row.error}. Correct or delete it.")
            intent = intent_name(table.text(row, labels))
            if len(intent) > LONGEST_INTENT:
                raise TactfulError(
                    f"{table.name}, line {row.line}: the intent has over {LONGEST_INTENT} characters. "
                    "Check --label."
                )
            if styles and table.text(row, styles) in ("minimal", "enriched", "name"):
                restyled += 1
            elif text := readable(table.text(row, texts)):
                rows.append((row.line, text, intent))
            if len(rows) > MAX_ROWS:
                raise TactfulError(
                    f"{table.name} has over {MAX_ROWS:,} rows, the limit. Take a sample of it."
                )
        for note in table.notes:
            report(note)
    if restyled:
        report(f"{table.name}: rows left out because `tactful augment` wrote them: {restyled:,}.")
    return table.name, rows


def _label_column(table: Table, name: str | None) -> str:
    return table.column(name or table.find_column(*_LABEL_NAMES) or _LABEL_NAMES[0], "--label")


def _warn_of_doubtful_labels(examples: Examples, counts: Counter[str]) -> None:
    first_spelling: dict[str, str] = {}
    for intent in counts:
        if (first := first_spelling.setdefault(folded(intent), intent)) != intent:
            report(f"{first!r} and {intent!r} are separate intents. To join them, spell them alike.")
    if rare := [intent for intent, count in counts.items() if count < _FEW]:
        report(f"Intents with fewer than {_FEW} examples: {len(rare):,}, such as {excerpt(rare[0])!r}.")
    intents_of = defaultdict(set)
    for text, intent in examples:
        intents_of[text.casefold()].add(intent)
    if shared := [text for text, intents in intents_of.items() if len(intents) > 1]:
        report(f"Messages with more than one intent: {len(shared):,}, such as {excerpt(shared[0])!r}.")
