"""Zhang and Yu's Table 2 for the engine `edits`, with counts that need no model, and its speed."""

import argparse
import random
import time
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from benchmarks.record import record
from tactful.datasets import intents
from tactful.restyling.augmentation import STYLES, build_augmenter, style_shifts, without_collisions

SEED = 0


def measure(examples: Sequence[tuple[str, str]], steps: int) -> dict[str, Any]:
    augmenter = build_augmenter(steps=steps, seed=SEED, engine="edits")
    augmenter("Load the encoder before the clock starts.")
    start = time.process_time()
    made = [augmenter(text) for text, _ in examples]
    seconds = time.process_time() - start
    kept = list(without_collisions([(label, row) for (_, label), row in zip(examples, made, strict=True)]))
    figures: dict[str, Any] = {
        style: {"rows": rows, **dict(zip(("fluency", "politeness", "diversity"), changes, strict=True))}
        for style, (rows, changes) in style_shifts(made, kept).items()
    }
    for style in STYLES:
        figures[style]["words"] = fmean(len(v.text.split()) for row in kept for v in row if v.style == style)
    return figures | {"cpu_seconds_per_10000_rows": seconds / len(examples) * 10_000}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=300)
    rows = parser.parse_args().rows
    corpora = {"banking77": intents.banking77(), "sofmattress": intents.hint3("sofmattress")}
    samples = {name: random.Random(SEED).sample(corpus.train, rows) for name, corpus in corpora.items()}
    figures = {name: {f"steps {n}": measure(sample, n) for n in (1, 2)} for name, sample in samples.items()}
    record("restyling", figures, rows=rows, seed=SEED)


if __name__ == "__main__":
    main()
