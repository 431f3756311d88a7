"""A comparison as text for a terminal."""

import io
import shutil
import unicodedata

from rich import box
from rich.console import Console
from rich.table import Table

from tactful.measure.comparison import wording
from tactful.measure.comparison.results import Comparison

_NARROWEST, _FILE_WIDTH = 80, 100
_STRATEGIES_SHOWN = 8


def text_report(comparison: Comparison, terminal: bool) -> str:
    text = io.StringIO()
    width = max(_NARROWEST, shutil.get_terminal_size().columns) if terminal else _FILE_WIDTH
    console = Console(
        file=text, width=width, force_terminal=terminal, markup=False, emoji=False, highlight=False
    )
    for letter, side in zip("AB", comparison.sides, strict=True):
        console.print(f"{letter}: {_printable(side.name)} ({wording.size(side)})")
    console.print(wording.verdict(comparison), style="bold")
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
    for note in comparison.notes:
        console.print(_printable(note), style="dim")
    return "".join(line.rstrip() + "\n" for line in text.getvalue().splitlines())


def _scores(comparison: Comparison) -> Table:
    table = _table("Score", "A", "B", "Diff.", f"{wording.confidence(comparison)} interval", "Rel.", "g", "p")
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
    table = _table("Strategy", "A", "B", "Log odds", f"{wording.confidence(comparison)} interval", "p")
    for row in comparison.strategies[:shown]:
        table.add_row(
            row.strategy,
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
