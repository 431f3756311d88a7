"""What the reworder is taught: the project's pairs, or a team's own beside a reminder of those."""

import random
from pathlib import Path

from tactful.errors import TactfulError
from tactful.files.tables import read_table
from tactful.models.reworder import SHIPPED
from tactful.models.wording import AIMS
from tactful.train.loop import Settings
from tactful.train.mistakes import learner_pairs
from tactful.train.pairs import FINE, Marked, Pair, project_marks, project_pairs, written_pairs
from tactful.train.reworder.trainer import train_reworder

_FRESH_RATE, _CONTINUED_RATE = 1.2e-4, 4e-5
_LEAST_LESSONS = 300  # A few pairs are repeated up to this many, or one pass would leave no trace.


def train_on(
    file: Path | None,
    folder: Path,
    start_from: Path | None,
    learning_rate: float | None,
    epochs: int,
    seed: int,
    limit: int | None,
) -> None:
    rng = random.Random(seed)
    if file:
        own = read_pairs(file)
        own *= max(1, min(8, _LEAST_LESSONS // len(own)))
        # Only the written pairs serve as the reminder, since they need no corpus.
        known = [pair for pair in written_pairs() if pair.is_reworded]
        pairs, start_from = [*own, *rng.sample(known, min(len(known), len(own)))], start_from or SHIPPED
        marks: list[Marked] = []
    else:
        pairs, marks = project_pairs(), project_marks()
        pairs += learner_pairs(pairs, len(pairs) // 8, rng)
    rate = learning_rate or (_CONTINUED_RATE if start_from else _FRESH_RATE)
    train_reworder(folder, pairs, marks, Settings(rate, epochs, seed, limit), start_from)


def read_pairs(file: Path) -> list[Pair]:
    pairs = []
    with read_table(file, ["source", "target"], None, None, "csv") as table:
        columns = {name.strip().lower(): name for name in table.columns}
        if missing := {"source", "target"} - columns.keys():
            raise TactfulError(f"{file} has no column named {min(missing)}. It needs source and target.")
        for number, row in enumerate(table, 1):
            if row.error:
                raise TactfulError(f"Pair {number} of {file} cannot be read: {row.error}")
            source, target, aim = (
                " ".join((table.text(row, columns[name]) or "").split()) if name in columns else ""
                for name in ("source", "target", "aim")
            )
            if aim and aim.lower() not in AIMS:
                raise TactfulError(
                    f"Pair {number} of {file} has the aim '{aim}'. Choose from: {', '.join(AIMS)}."
                )
            if source and target:
                pairs.append(
                    Pair(aim.lower() or "polite", "own", source, FINE if target == source else target)
                )
    if not any(pair.is_reworded for pair in pairs):
        raise TactfulError(f"{file} has no row whose target differs from its source. Add some pairs.")
    return pairs
