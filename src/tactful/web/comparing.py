"""The comparison report for two uploaded files."""

import re
from functools import partial

from pydantic import Base64Bytes, Field

from tactful.errors import TactfulError
from tactful.files.corpora import Corpora, Entry, scored
from tactful.files.tables import Upload
from tactful.measure.comparison.compare import compare
from tactful.measure.comparison.html_report import html_report
from tactful.web import limits
from tactful.web.bodies import Body, Term
from tactful.web.lanes import Lane

# A compressed file can hold far more than its size suggests.
_MOST_CHARACTERS = limits.FILE_BYTES
_LABELS = {"--column": "“Column of messages”", "--group": "“Column of conversations”"}
_OTHER_FLAGS = re.compile(r",? (?:or|and) [^.]*--(?:encoding|input-format)[^.]*")


class File(Body):
    name: str = Field(max_length=255)
    content: Base64Bytes = Field(strict=False)


class CompareRequest(Body):
    files: list[File] = Field(min_length=2, max_length=2)
    column: Term | None = None
    group: Term | None = None


async def comparison_report(body: CompareRequest, lane: Lane) -> str:
    uploads = [Upload(file.name, file.content) for file in body.files]
    corpora = Corpora(uploads, [body.column], group=body.group)
    try:
        scores = await lane.map(scored, await lane.run(partial(_entries, corpora)))
        return await lane.run(lambda: html_report(compare(corpora.tally(scores), corpora.names)))
    except TactfulError as error:
        raise TactfulError(_in_the_pages_words(str(error))) from error


def _entries(corpora: Corpora) -> list[Entry]:
    entries, rows, characters = [], [0, 0], [0, 0]
    for entry in corpora.entries():
        entries.append(entry)
        rows[entry.side] += 1
        characters[entry.side] += len(entry.text)
        if rows[entry.side] > limits.FILE_MESSAGES or characters[entry.side] > _MOST_CHARACTERS:
            raise TactfulError(
                f"{corpora.names[entry.side]} has over {limits.FILE_MESSAGES:,} rows or {_MOST_CHARACTERS:,} "
                "characters. Use a sample of it, or the command `tactful compare`, which has no limit."
            )
    corpora.check()
    return entries


def _in_the_pages_words(message: str) -> str:
    """The readers of files name the command line's flags as remedies."""
    for flag, label in _LABELS.items():
        message = message.replace(f"with {flag}", f"under {label}")
    return _OTHER_FLAGS.sub("", message)
