"""`augment` on a new bot's few examples: python -m benchmarks.intents.few development|test"""

import argparse
import random
from collections import defaultdict
from dataclasses import asdict

import numpy as np

from benchmarks.intents import caches, splits
from benchmarks.intents.word_model import WordModel
from benchmarks.record import record
from tactful.datasets.intents import Examples
from tactful.restyling.augmentation import STYLES, selected
from tactful.train.intents.comparison import Comparison, marked
from tactful.train.intents.linear import train_linear

EXAMPLES = 5
INTENTS = {"development": 25, "test": 50}
REAL_TRAFFIC = {"development": splits.DEVELOPMENT, "test": "curekart"}
SETS = {
    "default": ("reword", STYLES),
    "rules": ("edits", STYLES),
    "minimal": ("edits", ("original", "minimal")),
    "named": ("edits", ("original", "minimal", "name")),
}


def few_examples(name: str, part: str) -> tuple[Examples, dict[str, Examples]]:
    """The training examples, and test messages by whether the style shifts."""
    chance = random.Random(0)
    if name in REAL_TRAFFIC.values():
        whole = splits.split(name)
        train = splits.of_each_intent(whole.train, lambda rows: chance.sample(rows, min(EXAMPLES, len(rows))))
        return train, {"shift": whole.test}
    corpus = splits.corpus(name)
    intents = set(random.Random(0).sample(sorted({intent for _, intent in corpus.train}), INTENTS[part]))
    rows = [row for row in corpus.train if row[1] in intents]
    train = splits.of_each_intent(rows, lambda each: chance.sample(splits.fullest_third(each), EXAMPLES))
    if part == "development":
        return train, {"shift": [row for row in splits.tersest_third(rows) if row not in train]}
    test = [row for row in corpus.test if row[1] in intents]
    return train, {"shift": splits.tersest_third(test), "no shift": splits.fullest_third(test)}


def training_sets(train: Examples) -> dict[str, Examples]:
    texts, intents = zip(*train, strict=True)
    sets = {"original": train}
    for name, (engine, styles) in SETS.items():
        kept = selected(list(zip(intents, caches.whole_variants(texts, engine), strict=True)), styles)
        sets[name] = [(each.text, intent) for intent, row in zip(intents, kept, strict=True) for each in row]
    return sets


def measure(part: str) -> dict:
    embedder = caches.StoredEmbedder()
    trainers = {
        "embeddings": lambda rows: train_linear(rows, embedder),
        "tfidf": lambda rows: train_linear(rows, None),
        "words": lambda rows: WordModel(rows, 0),
    }
    marks, sizes = defaultdict(lambda: defaultdict(list)), {}
    for corpus in (REAL_TRAFFIC[part], "banking77", "clinc150"):
        train, tests = few_examples(corpus, part)
        sets = training_sets(train)
        sizes[corpus] = {name: len(rows) for name, rows in (sets | tests).items()}
        for kind, trainer in trainers.items():
            for name, rows in sets.items():
                classifier = trainer(rows)
                for shift, test in tests.items():
                    right = marked(classifier, test)
                    for group in (shift, corpus) if shift == "shift" else (shift,):
                        marks[f"{kind}, {group}"][name].append(right)
    return {"rows": sizes} | {group: _changes(found) for group, found in marks.items()}


def _changes(found: dict[str, list]) -> dict:
    """Relative to the originals' accuracy, as in the paper. The corpora's test messages are pooled."""
    changes = {}
    for name in SETS:
        each = Comparison.of(np.concatenate(found["original"]), np.concatenate(found[name]))
        low, high = (bound / each.before for bound in each.interval)
        changes[name] = asdict(each) | {"change": each.after / each.before - 1, "low": low, "high": high}
    return changes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=list(INTENTS))
    part = parser.parse_args().part
    record(f"intents/few-{part}", measure(part), restyler=caches.restyler_version(), examples=EXAMPLES)
