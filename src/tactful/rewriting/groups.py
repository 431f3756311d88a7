"""Finds the edits that only make sense together, so that refusing any one group leaves sound English."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from tactful.text.edits import Edit
from tactful.text.message import Message


def grouped(message: Message, edits: Sequence[Edit], separate: Set[str] = frozenset()) -> tuple[Edit, ...]:
    """The edits, with their groups numbered from 0 in order of appearance.

    Markers in one sentence that share a reason go together, as "Could you" does with its question mark,
    unless that reason is in `separate`. In a reworded sentence all go together, since it was checked whole.
    """
    places = [sentences_of(message, edit) for edit in edits]
    reworded = {n for edit, own in zip(edits, places, strict=True) if edit.kind != "marker" for n in own}
    # Each edit points to an earlier one of its group, or to itself if it is the first.
    earlier = list(range(len(edits)))
    first_with: dict[tuple[int, str | None], int] = {}

    def leader(index: int) -> int:
        while earlier[index] != index:
            index = earlier[index]
        return index

    for index, (edit, own) in enumerate(zip(edits, places, strict=True)):
        for tie in _ties(edit, own, reworded, separate):
            first, second = sorted((leader(first_with.setdefault(tie, index)), leader(index)))
            earlier[second] = first
    numbers: dict[int, int] = {}
    return tuple(
        replace(edit, group=numbers.setdefault(leader(index), len(numbers)))
        for index, edit in enumerate(edits)
    )


def sentences_of(message: Message, edit: Edit) -> range:
    """The numbers of the sentences that an edit touches. A cut may begin in the space before its own."""
    old = message.text[edit.start : edit.end]
    start = edit.start + len(old) - len(old.lstrip())
    first, last = (
        bisect_right(message.sentences, offset, key=lambda sentence: sentence.start)
        for offset in (start, max(start, edit.end - 1))
    )
    return range(first - 1, last)


def _ties(edit: Edit, own: range, reworded: Set[int], separate: Set[str]) -> Iterator[tuple[int, str | None]]:
    yield from ((number, None) for number in own if number in reworded)
    yield from ((own.start, reason) for reason in edit.reasons if reason not in separate)
