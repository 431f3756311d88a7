"""The generative classifier on SOFMattress, one training set a run: python -m benchmarks.intents.lora D4

It is the smallest split, so a processor can train on each set until its loss is near zero.
"""

import argparse
import time

import numpy as np

from benchmarks.intents import caches, splits
from benchmarks.record import record
from tactful.papers.intent_styles.ablation import ORIGINAL, training_sets
from tactful.train.intents.lora import train_lora


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["D1", "D2", "D3", "D4"])
    parser.add_argument("--base", default="google/flan-t5-small")
    parser.add_argument("--epochs", type=int, default=4)
    options = parser.parse_args()
    split, settings = splits.split(splits.DEVELOPMENT), {}
    examples = split.train
    if options.set != ORIGINAL:
        examples = training_sets(examples, caches.variants([text for text, _ in examples], 0))[options.set]
        settings["restyler"] = caches.restyler_version()
    started = time.process_time()
    losses = []
    classifier = train_lora(
        examples, options.base, options.epochs, on_step=lambda *step: losses.append(step[-1])
    )
    guesses = classifier.guess([text for text, _ in split.test])
    right = [
        bool(each) and each[0].intent == intent for each, (_, intent) in zip(guesses, split.test, strict=True)
    ]
    figures = {
        "rows": len(examples),
        "accuracy": sum(right) / len(right),
        "wrote_no_intent": guesses.count([]) / len(guesses),
        "loss_by_epoch": [float(part.mean()) for part in np.array_split(losses, options.epochs)],
        "cpu_seconds": time.process_time() - started,
        "right": "".join(str(int(each)) for each in right),  # For the paired interval.
    }
    record(
        f"intents/lora-{options.set}",
        figures,
        base=options.base,
        epochs=options.epochs,
        seed=0,
        **settings,
    )


if __name__ == "__main__":
    main()
