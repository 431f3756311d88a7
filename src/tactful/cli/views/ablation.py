"""`tactful train intents --ablate`: the experiment's progress, and the paper's tables."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from rich import box
from rich.table import Table

from tactful.cli.views.display import progress, terminal
from tactful.papers.intent_styles import ablation
from tactful.papers.intent_styles.ablation import Effect
from tactful.running.threads import map_in_order
from tactful.train.intents.comparison import Examples

Result = TypeVar("Result")

_TRAINING_ROWS = {"D1": "D1 original", "D2": "D2 minimal", "D3": "D3 enriched", "D4": "D4 combined"}
_INPUT_ROWS = {ablation.ORIGINAL: "As typed", ablation.REFORMULATED: "Reformulated"}


def show(effects: Mapping[str, Effect], messages: int, seeds: int) -> None:
    console = terminal()
    console.print(f"Accuracy on {messages:,} in-scope test messages, over {seeds} seed{'s' * (seeds > 1)}.\n")
    console.print(_table("Trained on", _TRAINING_ROWS, effects), "", sep="\n")
    console.print(_table("D1 tested on", _INPUT_ROWS, effects), "", sep="\n")
    console.print(_verdict(effects[ablation.COMBINED]), style="bold")
    console.print("Changes are relative to D1. No out-of-scope threshold was applied.", style="dim")


def of_each(restyle: Callable[[str], Result], examples: Examples) -> Sequence[Result]:
    results: list[Result] = []
    with progress(lambda: len(results) / len(examples)) as advance:
        for result in map_in_order(restyle, (text for text, _ in examples)):
            results.append(result)
            advance()
    return results


def _table(heading: str, rows: Mapping[str, str], effects: Mapping[str, Effect]) -> Table:
    table = Table(heading, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in ("Training rows", "Accuracy", "Change", "95% interval"):
        table.add_column(name, justify="right")
    for name, title in rows.items():
        effect = effects[name]
        compared = name != ablation.ORIGINAL and effect.change is not None
        change = (f"{effect.change:+.1%}", f"{effect.low:+.1%} to {effect.high:+.1%}") if compared else ()
        table.add_row(title, f"{effect.rows:,}", f"{effect.accuracy:.1%}", *change)
    return table


def _verdict(combined: Effect) -> str:
    if combined.low is None or combined.high is None:
        return "D1 got no message right, so there is nothing to compare with. Check the labels."
    if combined.low > 0:
        return "Augmenting helps on these messages. Train on the output of `tactful augment`."
    if combined.high < 0:
        return "Augmenting does harm on these messages. Train on the originals."
    return "Augmenting makes no clear difference here: D4's interval includes zero."
