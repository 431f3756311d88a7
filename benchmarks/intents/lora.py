"""The generative classifier on Curekart, one training set a run: python -m benchmarks.intents.lora D4

Every set gets the same number of steps, so the larger D4 gains nothing from more training.
"""

import argparse
import time

from benchmarks.intents import caches, splits
from benchmarks.record import record
from tactful.papers.intent_styles.ablation import ORIGINAL, training_sets
from tactful.train.intents.lora import train_lora


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["D1", "D2", "D3", "D4"])
    parser.add_argument("--base", default="google/flan-t5-small")
    parser.add_argument("--rows-seen", type=int, default=1000)
    options = parser.parse_args()
    split, settings = splits.split("curekart"), {}
    examples = split.train
    if options.set != ORIGINAL:
        examples = training_sets(examples, caches.variants([text for text, _ in examples], 0))[options.set]
        settings["restyler"] = caches.restyler_version()
    started = time.process_time()
    classifier = train_lora(examples, options.base, options.rows_seen / len(examples))
    guesses = classifier.guess([text for text, _ in split.test])
    right = [
        bool(each) and each[0].intent == intent for each, (_, intent) in zip(guesses, split.test, strict=True)
    ]
    figures = {
        "rows": len(examples),
        "accuracy": sum(right) / len(right),
        "wrote_no_intent": guesses.count([]) / len(guesses),
        "cpu_seconds": time.process_time() - started,
        "right": "".join(str(int(each)) for each in right),  # For the paired interval.
    }
    record(
        f"intents/lora-{options.set}",
        figures,
        base=options.base,
        rows_seen=options.rows_seen,
        seed=0,
        **settings,
    )


if __name__ == "__main__":
    main()
