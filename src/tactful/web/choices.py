"""Sorts a rewrite's edits into the choices that a writer can accept or reject, each leaving sound English.

"Could you" is one choice with the question mark that it brings. The thanks that follows is another.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

from tactful.rewriting.groups import grouped, sentences_of
from tactful.text.edits import Edit
from tactful.text.message import Message

_END_MARK = re.compile(r"[.?!]*")


def choices_of(message: Message, edits: Sequence[Edit], separate: Set[str] = frozenset()) -> list[list[Edit]]:
    """The edits' groups, once an edit that does two things has been parted."""
    parts: list[Edit] = []
    seen: dict[int, set[str]] = defaultdict(set)
    for edit in edits:
        earlier = seen[sentences_of(message, edit).start]
        shared = [reason for reason in edit.reasons if reason in earlier and edit.kind == "marker"]
        parts += _parts(message.text[edit.start : edit.end], edit, shared)
        earlier.update(set(edit.reasons) - separate)
    choices = defaultdict(list)
    for edit in grouped(message, parts, separate):
        choices[edit.group].append(edit)
    return list(choices.values())


def _parts(old: str, edit: Edit, shared: list[str]) -> Iterator[Edit]:
    """A sentence's new end mark apart from the words after it, where each has a reason of its own."""
    old_mark, new_mark = (_END_MARK.findall(text)[0] for text in (old, edit.replacement))
    own = [reason for reason in edit.reasons if reason not in shared]
    rest = old[len(old_mark) :], edit.replacement[len(new_mark) :]
    if shared and own and old_mark and new_mark and old_mark != new_mark and any(rest):
        middle = edit.start + len(old_mark)
        yield Edit(edit.start, middle, new_mark, "; ".join(shared))
        yield Edit(middle, edit.end, rest[1], "; ".join(own))
    else:
        yield edit
