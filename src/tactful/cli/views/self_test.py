"""What `augment` says of its test: the figures, and whether to use the result."""

from collections.abc import Mapping

from rich.table import Table

from tactful.cli.views.augmentation import summary_console
from tactful.train.intents.comparison import Comparison

_FEW_MESSAGES = 300  # With fewer, a gain of the usual size is lost in the interval.


def report_test(found: Mapping[str, Comparison], is_held_out: bool, to_stdout: bool) -> None:
    console, messages = summary_console(to_stdout), next(iter(found.values())).messages
    table = Table("Classifier", box=None, pad_edge=False)
    for heading in ("Originals", "Augmented", "Won", "Lost", "Points", "95% interval"):
        table.add_column(heading, justify="right")
    for name, each in found.items():
        change, low, high = (f"{100 * share:+.1f}" for share in (each.after - each.before, *each.interval))
        counts = (f"{each.won:,}", f"{each.lost:,}")
        table.add_row(name, f"{each.before:.1%}", f"{each.after:.1%}", *counts, change, f"{low} to {high}")
    console.print(f"\nAccuracy on {messages:,} {'held-out examples' if is_held_out else 'test messages'}")
    console.print(table)
    for name, each in found.items():
        console.print(f"With {name}: {verdict(each)}", style="bold")
    if messages < _FEW_MESSAGES:
        console.print("So few messages can show only a large difference.")
    if is_held_out:
        console.print("If your users type more tersely than this, use --test with their messages.")


def verdict(comparison: Comparison) -> str:
    low, high = comparison.interval
    if low > 0:
        return "use the augmented examples. They do better."
    if high < 0:
        return "keep to your originals. The variants do harm."
    return "keep to your originals. No gain is shown."
