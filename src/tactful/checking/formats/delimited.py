"""A table of macros or canned replies, as CSV or TSV."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from tactful.checking.formats import Format
from tactful.checking.passages import Passage, place_in, unescaped
from tactful.errors import TactfulError
from tactful.files.header import SAMPLE_LINES, find_layout

_DOUBLED = re.compile('""')
_OURS = re.compile(
    r"repl(?:y|ies)|response|answer|macro(?! ?(?:name|title|id))|template(?! ?(?:name|id))|body|agent"
)
# A header with one of these words names a label, a note, or what the other side says.
_OTHERS = re.compile(
    r"\b(?:id|key|name|title|tags?|category|intent|label|notes?|context|description|trigger|shortcut|url"
    r"|customer|user|client|question|query|prompt|input|utterance|example)s?\b"
)


def _read(text: str, name: str) -> Iterator[Passage]:
    lines = re.finditer(r"[^\r\n]++(?:\r\n?|\n|\Z)|\r\n?|\n", text)
    sample = [line[0] for line in islice(lines, SAMPLE_LINES)]
    layout = find_layout(sample, "\t" if name.lower().endswith(".tsv") else ",", ())
    rows = _rows(text, sum(map(len, sample[: layout.lines_above])), layout.delimiter, name)
    first = next(rows, [])
    is_header = not any(cell.text.rstrip().endswith((".", "!", "?")) for cell in first)
    names = [re.sub(r"[\W_]+", " ", cell.text.lower()) for cell in first] if is_header else []
    skipped = {n for n, words in enumerate(names) if _OTHERS.search(words) and not _OURS.search(words)}
    if any(map(_OURS.search, names)):
        skipped |= {n for n, words in enumerate(names) if words.strip() in ("message", "comment")}
    # A bot's training data holds only what its users say.
    if "intent" in names and not any(map(_OURS.search, names)):
        return
    for row in rows if is_header else chain([first], rows):
        yield from (cell for n, cell in enumerate(row) if n not in skipped and cell.text.strip())


def _rows(text: str, position: int, delimiter: str, name: str) -> Iterator[list[Passage]]:
    """The csv module tells no offsets."""
    mark = re.escape(delimiter)
    cells = re.compile(rf'(?: *+"((?>(?:[^"]++|"")*))" *+|([^{mark}\r\n]*+))({mark}|\r\n?|\n|\Z)')
    row = []
    while position < len(text) and (cell := cells.match(text, position)):
        if cell[1] is not None:
            value = unescaped(text, [cell.span(1)], _DOUBLED, lambda _: '"')
            row.append(Passage(*value, "template", escaped=lambda new: new.replace('"', '""')))
        elif cell[2].count('"') == 1 and cell[2].startswith('"'):
            raise TactfulError(f"{place_in(name, text, position)}: a quote is left open. Close it.")
        else:
            places = range(cell.start(2), cell.end(2) + 1)
            row.append(Passage(cell[2], places, "template", quoted=partial(_quoted, delimiter)))
        position = cell.end()
        if cell[3] != delimiter or position == len(text):
            yield row
            row = []


def _quoted(delimiter: str, old: str, new: str) -> str | None:
    return '"' + new.replace('"', '""') + '"' if delimiter in new or "\n" in new else None


FORMAT = Format("csv", (".csv", ".tsv"), _read)
