"""Edits, and the only function that splices them into a text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Literal

# A marker is added, cut or swapped by rule. A rewording says it in new words. A removal drops a sentence.
Kind = Literal["marker", "rewording", "removal"]
_UNIT = re.compile(r"\w+(?:['’]\w+)*|\s+|.", re.DOTALL)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace `text[start:end]` of the original. Offsets count code points."""

    start: int
    end: int
    replacement: str
    reason: str
    kind: Kind = "marker"
    group: int = 0  # Edits that only make sense together share one.

    @property
    def reasons(self) -> list[str]:
        """An edit that was joined from several has the reason of each."""
        return self.reason.split("; ")


def kind_of(edits: Sequence[Edit]) -> Kind:
    """What edits amount to together."""
    kinds = {edit.kind for edit in edits}
    if kinds <= {"marker"}:
        return "marker"
    return "rewording" if "rewording" in kinds or any(edit.replacement for edit in edits) else "removal"


def shifted(edits: Iterable[Edit], by: int) -> tuple[Edit, ...]:
    return tuple(replace(edit, start=edit.start + by, end=edit.end + by) for edit in edits)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that are in order and do not overlap."""
    pieces = []
    position = 0
    for edit in edits:
        if not position <= edit.start <= edit.end <= len(text):
            raise ValueError(f"{edit} overlaps another edit or lies outside the text")
        pieces += [text[position : edit.start], edit.replacement]
        position = edit.end
    return "".join([*pieces, text[position:]])


def compose_edits(text: str, earlier: Sequence[Edit], later: Sequence[Edit]) -> tuple[Edit, ...]:
    """Edits to `text` that do `earlier`, and then `later` to its result. Edits that touch are joined."""
    middle = apply_edits(text, earlier)
    # Each edit's place in the middle text, how much it had grown that text, and whether it is a later one.
    entries: list[tuple[int, int, int, Edit, bool]] = [(e.start, e.end, 0, e, True) for e in later]
    shift = 0
    for edit in earlier:
        growth = len(edit.replacement) - (edit.end - edit.start)
        entries.append((edit.start + shift, edit.end + shift + growth, growth, edit, False))
        shift += growth
    entries.sort(key=lambda entry: entry[0])
    joined = []
    shift = index = 0
    while index < len(entries):
        start, end = entries[index][:2]
        original_start, inner, parts = start - shift, [], []
        while index < len(entries) and entries[index][0] <= end:
            _, stop, growth, edit, is_later = entries[index]
            end, shift, index = max(end, stop), shift + growth, index + 1
            parts.append(edit)
            if is_later:
                inner.append(Edit(edit.start - start, edit.end - start, edit.replacement, ""))
        replacement = apply_edits(middle[start:end], inner)
        if replacement != text[original_start : end - shift]:
            reason = "; ".join(filter(None, dict.fromkeys(each for part in parts for each in part.reasons)))
            joined.append(Edit(original_start, end - shift, replacement, reason, kind_of(parts)))
    return tuple(joined)


def diff_edits(text: str, changed: str, reason: str, kind: Kind = "marker") -> tuple[Edit, ...]:
    """The word-level edits that turn `text` into `changed`."""
    before, after = (re.findall(r"\w+|\s+|.", version, re.DOTALL) for version in (text, changed))
    offsets = [0, *accumulate(map(len, before))]
    # In a long text, frequent words seed no match. If they did, repetition would take cubic time.
    opcodes = SequenceMatcher(None, before, after, autojunk=True).get_opcodes()
    return tuple(
        Edit(offsets[first], offsets[stop], "".join(after[new_first:new_stop]), reason, kind)
        for change, first, stop, new_first, new_stop in opcodes
        if change != "equal"
    )


def rewording_edits(text: str, wording: str, reason: str) -> tuple[Edit, ...]:
    """Like `diff_edits`, by whole words. Those that stay keep their curly quotes, spacing and line wraps."""
    before, after = (list(_UNIT.finditer(version)) for version in (text, wording))
    old, new = (
        [" " if unit[0].isspace() else unit[0].translate(_STRAIGHT) for unit in units]
        for units in (before, after)
    )
    starts, new_starts = (
        [*(unit.start() for unit in units), size]
        for units, size in ((before, len(text)), (after, len(wording)))
    )
    changes: list[list[int]] = []
    for change, first, stop, new_first, new_stop in SequenceMatcher(
        " ".__eq__, old, new, False
    ).get_opcodes():
        if (
            change != "equal"
            and changes
            and old[changes[-1][1] : first] == [" "]
            and "\n" not in before[first - 1][0]
        ):
            changes[-1][1::2] = stop, new_stop  # A space alone is too little to part two edits.
        elif change != "equal":
            changes.append([first, stop, new_first, new_stop])
    style = str.maketrans({"'": "’"} if "’" in text and "'" not in text else {})
    return tuple(
        Edit(
            starts[first],
            starts[stop],
            wording[new_starts[new_first] : new_starts[new_stop]].translate(style),
            reason,
            "rewording",
        )
        for first, stop, new_first, new_stop in changes
    )


def original_offsets(edits: Sequence[Edit], start: int, end: int) -> tuple[int, int]:
    """Where a span of the edited text came from. An edge inside an edit takes in all that it replaced."""
    first, last, shift = start, end, 0
    for edit in edits:
        new_start = edit.start + shift
        new_end = new_start + len(edit.replacement)
        shift = new_end - edit.end
        if start >= new_start:
            first = start - shift if start >= new_end else edit.start
        if end > new_start:
            last = end - shift if end >= new_end else edit.end
    return first, last
