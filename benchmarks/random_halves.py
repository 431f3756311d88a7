"""How often `tactful compare` finds a difference between two random halves of one corpus."""

import argparse
import random
from collections.abc import Sequence
from itertools import islice

from benchmarks.record import record
from tactful.datasets.messages import convai_turns
from tactful.measure.comparison.compare import compare
from tactful.measure.comparison.tally import Tally
from tactful.measure.scoring import Score, score_text
from tactful.running.threads import map_in_order

SEED = 0


def false_finding_rate(
    scores: Sequence[Score], dialogs: Sequence[str], *, whole_dialogs: bool, grouped: bool, splits: int
) -> float:
    """The share of splits with any finding at all. Dialogs go to a side whole, or message by message."""
    units = dialogs if whole_dialogs else range(len(scores))
    distinct, rng = list(dict.fromkeys(units)), random.Random(SEED)
    found = 0
    for _ in range(splits):
        half, tally = set(rng.sample(distinct, len(distinct) // 2)), Tally()
        for score, dialog, unit in zip(scores, dialogs, units, strict=True):
            tally.add(int(unit in half), score, dialog if grouped else None)
        found += compare(tally).findings > 0
    return found / splits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splits", type=int, default=500)
    parser.add_argument("--messages", type=int, default=1000)
    options = parser.parse_args()
    turns = list(islice(convai_turns(), options.messages))
    scores = list(map_in_order(score_text, (turn.text for turn in turns)))
    dialogs = [turn.dialog for turn in turns]
    rates = {
        f"split by {'dialog' if whole else 'message'}, {'grouped' if grouped else 'not grouped'}": (
            false_finding_rate(scores, dialogs, whole_dialogs=whole, grouped=grouped, splits=options.splits)
        )
        for whole in (False, True)
        for grouped in (False, True)
    }
    record(
        "random_halves", rates, corpus="ConvAI 2017", dialogs=len(set(dialogs)), seed=SEED, **vars(options)
    )


if __name__ == "__main__":
    main()
