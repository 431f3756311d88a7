"""Do people write differently to people than to bots? Zhang and Yu's Table 1, on two public corpora."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.record import record
from tactful.datasets.fed import fed_turns
from tactful.datasets.messages import Turn, convai_turns
from tactful.measure.comparison import wording
from tactful.measure.comparison.compare import compare
from tactful.measure.comparison.html_report import html_report
from tactful.measure.comparison.results import Comparison
from tactful.measure.comparison.tally import Tally
from tactful.measure.scoring import score_text
from tactful.running.threads import map_in_order

CORPORA = {"FED": fed_turns, "ConvAI 2017": convai_turns}
# To people, relative to bots. The paper finds the first three significant, with no correction.
PAPER = {
    "rubric.fluency": 0.053,
    "rubric.politeness": 0.145,
    "rubric.diversity": 0.014,
    "rubric.informativeness": -0.005,
    "rubric.clarity": -0.005,
    "rubric.emotion": -0.009,
}


def compare_turns(turns: Sequence[Turn]) -> Comparison:
    tally = Tally()
    for turn, score in zip(turns, map_in_order(score_text, (turn.text for turn in turns)), strict=True):
        tally.add(int(turn.to_bot), score, turn.dialog)
    return compare(tally, ("Writing to people", "Writing to bots"))


def figures(comparison: Comparison) -> dict[str, Any]:
    return {
        "sides": {
            side.name: {"messages": side.messages, "dialogs": side.groups} for side in comparison.sides
        },
        "scores": {
            row.measure.name: {
                "means": row.means,
                "difference": row.difference.value,
                "interval": (row.difference.low, row.difference.high),
                "relative_difference": row.relative_difference,
                "paper": PAPER.get(row.measure.name),
                "effect_size": row.effect_size and row.effect_size.value,
                "p": row.p,
                "p_corrected": row.p_corrected,
            }
            for row in comparison.scores
        },
        "strategies_that_differ": {
            row.strategy: {"rates": row.rates, "log_odds": row.log_odds.value, "p_corrected": row.p_corrected}
            for row in comparison.strategies
            if row.significant
        },
    }


def markdown(comparisons: dict[str, Comparison]) -> str:
    lines = [f"| Score | Paper | {' | '.join(comparisons)} |", "|---" * (2 + len(comparisons)) + "|"]
    for rows in zip(*(comparison.scores for comparison in comparisons.values()), strict=True):
        measure = rows[0].measure
        cells = [measure.label, f"{PAPER[measure.name]:+.1%}" if measure.name in PAPER else ""]
        for row in rows:
            gap = wording.relative(row) if measure.name in PAPER else wording.signed(row.difference.value)
            cells.append(f"{gap} (g {wording.effect(row)}, p {wording.p_value(row.p_corrected)})")
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, help="Turns per corpus, for a trial that is not recorded.")
    parser.add_argument("--reports", type=Path, help="A folder for an HTML report on each corpus.")
    options = parser.parse_args()
    comparisons = {name: compare_turns(list(turns())[: options.limit]) for name, turns in CORPORA.items()}
    if options.limit is None:
        results = {name: figures(comparison) for name, comparison in comparisons.items()}
        record("people_and_bots", results, group="dialog", alpha=0.05)
    if options.reports:
        options.reports.mkdir(parents=True, exist_ok=True)
        for name, comparison in comparisons.items():
            (options.reports / f"{name.split()[0].lower()}.html").write_text(html_report(comparison), "utf-8")
    print(markdown(comparisons))


if __name__ == "__main__":
    main()
