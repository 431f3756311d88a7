"""Writes tables of figures into the pages of docs/research."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tactful._storage import atomic_path

RESEARCH = Path(__file__).parents[1] / "docs/research"


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" + "|--:" * (len(header) - 1) + "|", *lines[1:]])


def with_tables(page: str, tables: dict[str, str]) -> str:
    """Each goes between `<!-- table NAME -->` and `<!-- end -->`."""
    marked = r"(<!-- table (\w+) -->\n).*?(?=<!-- end -->)"
    return re.sub(marked, lambda match: f"{match[1]}\n{tables[match[2]]}\n\n", page, flags=re.DOTALL)


def publish(path: Path, tables: dict[str, str]) -> None:
    """Print the tables, and put them in the page."""
    for name, table in tables.items():
        print(f"Table {name}\n\n{table}\n")
    page = with_tables(path.read_text(encoding="utf-8"), tables)
    with atomic_path(path) as partial:
        partial.write_text(page, encoding="utf-8")
