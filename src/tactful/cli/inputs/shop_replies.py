"""Reads the replies and the term list that a domain is fitted to."""

from pathlib import Path

from tactful.bots.domain_files import LONGEST_TERM
from tactful.cli.views.display import report
from tactful.errors import TactfulError
from tactful.files.tables import TEXT_NAMES, read_table
from tactful.text.message import checked_text

_TERM_NAMES = ("term", "terms", "product", "name")


def distinct_replies(
    path: Path | None, column: str | None, input_format: str | None, encoding: str | None
) -> list[str]:
    """A template that is sent a thousand times counts once. A bad row is reported and left out."""
    expect = TEXT_NAMES if column is None else [column]
    replies: dict[str, None] = {}
    with read_table(path, expect, input_format, encoding, "csv" if column else "lines") as table:
        name = table.text_column(column or table.find_column("reply", "response"))
        for note in table.notes:
            report(note)
        for row in table:
            try:
                replies[checked_text(table.text(row, name)).strip()] = None
            except TactfulError as error:
                report(f"{error} That row is left out.")
    return [reply for reply in replies if reply]


def read_terms(path: Path | None, given: list[str]) -> list[str]:
    terms = list(given)
    if path is not None:
        with read_table(path, _TERM_NAMES, None, None, "lines") as table:
            column = table.find_column(*_TERM_NAMES) or table.text_column(None, "a column named term")
            listed = [table.text(row, column) for row in table]
        if not any(character.isalpha() for term in listed for character in term):
            raise TactfulError(f"{path} holds no terms. Put one on each line, or in a column named term.")
        terms += listed
    if long := next((term for term in terms if len(term) > LONGEST_TERM), None):
        raise TactfulError(
            f"The term '{long[:40]}...' has over {LONGEST_TERM} characters. Put one term on each line."
        )
    return [" ".join(term.split()) for term in terms if term.strip()]
