"""A comparison as text for a terminal."""

import io
import shutil
import unicodedata
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from tactful.measure.comparison import wording
from tactful.measure.comparison.results import Comparison, Side
from tactful.measure.comparison.several import Several
from tactful.measure.comparison.several_report import METHOD, listings

_NARROWEST, _FILE_WIDTH = 80, 100
_STRATEGIES_SHOWN = 8


def text_report(comparison: Comparison | Several, terminal: bool) -> str:
    text = io.StringIO()
    width = max(_NARROWEST, shutil.get_terminal_size().columns) if terminal else _FILE_WIDTH
    # Each side has a column, and a figure that is cut is worse than a line that wraps.
    width = max(width, 45 + 8 * len(comparison.sides))
    console = Console(
        file=text, width=width, force_terminal=terminal, markup=False, emoji=False, highlight=False
    )
    if isinstance(comparison, Several):
        _heading(console, wording.verdict_of_several(comparison), comparison.sides)
        _several(console, comparison)
    else:
        _heading(console, wording.verdict(comparison), comparison.sides)
        _two(console, comparison)
    for note in comparison.notes:
        console.print(_printable(note), style="dim", soft_wrap=True)
    return "".join(line.rstrip() + "\n" for line in text.getvalue().splitlines())


def _heading(console: Console, verdict: str, sides: Sequence[Side]) -> None:
    console.print(_printable(verdict), style="bold", end="\n\n", soft_wrap=True)
    for letter, side in zip(wording.LETTERS, sides, strict=False):
        said = f"{letter}: {side.name} ({wording.size(side)}) {wording.origin(side)}"
        console.print(_printable(said), soft_wrap=True)


def _several(console: Console, several: Several) -> None:
    for listing in listings(several):
        table = _table(*listing.head)
        for cells, significant in listing.rows:
            table.add_row(*cells, "*" if significant else "", style="bold" if significant else None)
        console.print("", listing.title, table, sep="\n")
    console.print(f"\n* A finding. Every p is corrected. {METHOD}", style="dim")


def _two(console: Console, comparison: Comparison) -> None:
    console.print("", _scores(comparison), sep="\n")
    if comparison.strategies:
        shown = max(_STRATEGIES_SHOWN, sum(row.significant for row in comparison.strategies))
        console.print("", _strategies(comparison, shown), sep="\n")
        if rest := comparison.strategies[shown:]:
            console.print(f"{len(rest)} more with no clear difference are in the JSON and HTML reports.")
    for row in comparison.most_telling():
        console.print(f"\n{wording.direction(row)}", style="bold")
        for letter, examples in zip("AB", row.examples, strict=True):
            for example in examples:
                line = f"  {letter} {example.score:5.2f}  {_printable(example.text)}"
                console.print(line, no_wrap=True, overflow="ellipsis")
    console.print(
        "\n* A finding. Differences are A less B; g is the effect size; p is corrected.", style="dim"
    )
    console.print(wording.findings(comparison), style="dim")


def _scores(comparison: Comparison) -> Table:
    table = _table(
        "Score", "A", "B", "Diff.", f"{wording.confidence(comparison.alpha)} interval", "Rel.", "g", "p"
    )
    for row in comparison.scores:
        table.add_row(
            row.measure.label,
            *(f"{mean:.2f}" for mean in row.means),
            wording.signed(row.difference.value),
            wording.interval(row.difference),
            wording.relative(row),
            wording.effect(row),
            wording.p_value(row.p_corrected),
            "*" if row.significant else "",
            style="bold" if row.significant else None,
        )
    return table


def _strategies(comparison: Comparison, shown: int) -> Table:
    table = _table("Strategy", "A", "B", "Log odds", f"{wording.confidence(comparison.alpha)} interval", "p")
    for row in comparison.strategies[:shown]:
        table.add_row(
            wording.strategy(row.strategy),
            *map(wording.rate, row.rates),
            wording.signed(row.log_odds.value),
            wording.interval(row.log_odds),
            wording.p_value(row.p_corrected),
            "*" if row.significant else "",
            style="bold" if row.significant else None,
        )
    return table


def _table(first: str, *numeric: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in (*numeric, ""):
        table.add_column(header, justify="right", no_wrap=True)
    return table


def _printable(text: str) -> str:
    """Text that cannot steer the terminal. The joiner stays, since emoji need it."""
    unsafe = ("Cc", "Cf", "Cs")
    return "".join("\ufffd" if unicodedata.category(c) in unsafe and c != "\u200d" else c for c in text)
