"""A Rasa NLU file: its examples, and the same file with examples changed or added and all else as typed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tactful.errors import TactfulError
from tactful.files.rasa_rules import loadable
from tactful.files.yaml_nodes import Node, load_yaml, offsets, quoted
from tactful.text.annotations import same_annotations
from tactful.text.edits import Edit, apply_edits

_LINE_END = re.compile("\r\n?|\n")
_REST_OF_LINE = re.compile("[^\r\n]*")
_BREAKS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]+")


@dataclass(frozen=True, slots=True)
class Example:
    """`text` has its entity annotations, which `tactful.text.annotations` finds or takes off."""

    text: str
    intent: str
    line: int
    metadata: Any
    scalar: Node
    at: int  # where the text begins in the scalar's value
    item: Node | None = None  # its entry, where the examples are a YAML list and not a block of lines
    in_brackets: bool = False
    is_alias: bool = False  # typed somewhere else, so there is nothing here to change or to copy


def one_line(text: str) -> str:
    """An example is one line, and YAML allows no control characters in it."""
    return _BREAKS.sub(" ", text).strip()


class NluDocument:
    def __init__(self, text: str, name: str, may_be_other: bool = False) -> None:
        """With `may_be_other`, a file of rules or stories has no examples, and is no error."""
        self.text, self.name = text, name
        self.notes: list[str] = []
        self._line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
        documents = [each for each in load_yaml(text, name) if each.value != ""]
        if may_be_other and not any(each.get("nlu") for each in documents):
            documents = []
        if len(documents) > 1:
            raise self._error(documents[1], "Rasa reads one YAML document a file. Delete the --- above")
        self.examples = list(self._examples(documents[0])) if documents else []

    def edited(
        self, added: Mapping[int, Sequence[str]] | None = None, replaced: Mapping[int, str] | None = None
    ) -> str:
        """The file with variants `added` after their examples, or examples `replaced`, by index.

        A variant has its example's metadata. One that is empty, or has other annotations, is left out.
        """
        by_scalar: dict[Node, dict[int, tuple[Example, list[str]]]] = defaultdict(dict)
        for index, example in enumerate(self.examples):
            first = _sound(example, [replaced[index]] if replaced and index in replaced else [])
            texts = (first or [example.text]) + _sound(example, (added or {}).get(index, ()))
            if texts != [example.text] and not example.is_alias:
                # An alias can make one typed example serve two intents.
                by_scalar[example.scalar].setdefault(example.at, (example, texts))
        edits = [edit for node, each in by_scalar.items() for edit in self._edits(node, [*each.values()])]
        text = apply_edits(self.text, sorted(edits, key=lambda edit: (edit.start, edit.end)))
        return text if text == self.text else loadable(text, self._line_end, self.text.isascii())

    def _examples(self, document: Node) -> Iterator[Example]:
        nlu = document.get("nlu")
        if nlu is None:
            raise self._error(
                document, "it has no 'nlu' key, so it is not Rasa NLU data. Give a file such as data/nlu.yml"
            )
        for section in self._items(nlu, "'nlu' must be a list. Begin each entry with '- intent:'"):
            if not isinstance(section.value, dict):
                raise self._error(section, "an entry of 'nlu' needs a key. Begin it with '- intent:'")
            intent, examples = section.get("intent"), section.get("examples")
            if intent is None:
                if not any(section.get(key) for key in ("synonym", "regex", "lookup")):
                    raise self._error(section, "this entry has no intent, synonym, regex or lookup. Add one")
                continue
            if not isinstance(intent.value, str) or not intent.value.strip():
                raise self._error(intent, "the intent has no name. Give it one")
            if examples is None:
                self.notes.append(f"{self.name}, line {section.line}: {intent.value!r} has no 'examples'.")
            elif isinstance(examples.value, str):
                yield from self._block(examples, examples.value, intent.value)
            else:
                yield from self._listed(examples, intent.value)

    def _block(self, scalar: Node, value: str, intent: str) -> Iterator[Example]:
        at, line = 0, scalar.line + (scalar.style == "|")
        for typed in value.splitlines(keepends=True):
            if typed.startswith("-"):
                if text := typed[1:].strip():
                    yield Example(text, intent, line, None, scalar, at + typed.index(text, 1))
            elif typed.strip() and not typed.lstrip().startswith("#"):
                self.notes.append(
                    f"{self.name}, line {line}: this line does not begin with '-' in line with the others, "
                    "so it is not read as an example, here or by Rasa."
                )
            at += len(typed)
            line += scalar.style == "|" and typed.endswith("\n")

    def _listed(self, examples: Node, intent: str) -> Iterator[Example]:
        typed_to = examples.start
        for item in self._items(examples, "'examples' must be a block of lines. Write 'examples: |'"):
            scalar = item if isinstance(item.value, str) else item.get("text")
            if scalar is None or not isinstance(scalar.value, str):
                raise self._error(item, "this example has no 'text'. Add it, or write 'examples: |' above")
            metadata = node.plain() if (node := item.get("metadata")) else None
            if text := scalar.value.strip():
                at, in_brackets = scalar.value.index(text), bool(examples.style)
                is_alias = scalar.start < typed_to
                yield Example(text, intent, item.line, metadata, scalar, at, item, in_brackets, is_alias)
            typed_to = max(typed_to, item.end)

    def _items(self, node: Node, problem: str) -> list[Node]:
        if isinstance(node.value, list):
            return node.value
        if node.plain() is not None:
            raise self._error(node, problem)
        return []

    def _error(self, node: Node, problem: str) -> TactfulError:
        return TactfulError(f"{self.name}, line {node.line}, column {node.column}: {problem}.")

    def _edits(self, scalar: Node, changes: list[tuple[Example, list[str]]]) -> Iterator[Edit]:
        example, texts = changes[0]
        if example.item is not None:
            if texts[0] != example.text:
                yield self._retyped(example, texts[0])
            end = example.item.end if example.in_brackets else self._end_of_line(example.item.end)
            yield Edit(end, end, "".join(self._entry(example, example.item, text) for text in texts[1:]), "")
        elif scalar.style == "|":
            places = offsets(self.text, scalar)
            for example, texts in changes:
                start = places[example.at]
                before = self.text[self._start_of_line(start) : start]
                next_line = self._line_end + before[: len(before) - len(before.lstrip(" "))] + "- "
                end = start + len(example.text)
                yield Edit(start, end, texts[0], "")
                end = self._end_of_line(end)
                yield Edit(end, end, "".join(next_line + text for text in texts[1:]), "")
        else:
            inner = [Edit(e.at, e.at + len(e.text), "\n- ".join(texts), "") for e, texts in changes]
            yield Edit(scalar.start, scalar.end, quoted(apply_edits(str(scalar.value), inner)), "")

    def _retyped(self, example: Example, text: str) -> Edit:
        scalar = example.scalar
        if scalar.style in ("|", ">"):
            return Edit(offsets(self.text, scalar)[example.at], scalar.end, text, "")
        return Edit(scalar.start, scalar.end, quoted(text), "")

    def _entry(self, example: Example, item: Node, text: str) -> str:
        """A new entry to follow `item`: a copy of it as typed, where that is safe."""
        fields = {"text": text} | ({} if example.metadata is None else {"metadata": example.metadata})
        entry = quoted(text if item is example.scalar else fields)
        if example.in_brackets:
            return f", {entry}"
        start, end = self._start_of_line(item.start), self._end_of_line(item.end)
        dash = self.text[start : item.start]
        edit = self._retyped(example, text)
        around = self.text[start : edit.start], self.text[edit.end : end]
        # A copied anchor would be defined twice.
        if dash.strip() == "-" and edit.start >= item.start and "&" not in "".join(around):
            return self._line_end + edit.replacement.join(around)
        while not (line := self.text[start : self._end_of_line(start)]).lstrip().startswith("-") and start:
            start = self._start_of_line(start - 1)
        return f"{self._line_end}{line.partition('-')[0]}- {entry}"

    def _start_of_line(self, index: int) -> int:
        while index and self.text[index - 1] not in "\r\n":
            index -= 1
        return index

    def _end_of_line(self, index: int) -> int:
        return match.end() if (match := _REST_OF_LINE.match(self.text, index)) else index


def _sound(example: Example, variants: Sequence[str]) -> list[str]:
    texts = (each if each == example.text and "\n" not in each else one_line(each) for each in variants)
    return [text for text in texts if text and same_annotations(example.text, text)]
