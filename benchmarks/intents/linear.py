"""The linear classifiers on one split: python -m benchmarks.intents.linear curekart --seeds 3

A seed draws the restyler's wordings, nlpaug's noise and, where there are 10, the examples.
"""

import argparse
import time
from collections import defaultdict
from dataclasses import asdict
from functools import partial
from statistics import fmean

from benchmarks.intents import caches, noise, splits
from benchmarks.intents.word_model import WordModel
from benchmarks.record import record
from tactful.intents.classifier import DEFAULT_THRESHOLD
from tactful.papers.intent_styles.ablation import COMBINED, ORIGINAL, effects, run_trial, training_sets
from tactful.restyling import build_restyler
from tactful.train.intents.linear import train_linear
from tactful.train.intents.thresholds import at_thresholds

HINT3_THRESHOLD = 0.1


def measure(name: str, seeds: int, leave_out: list[str]) -> dict:
    embedder = caches.StoredEmbedder()
    trials, thresholded = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for seed in range(seeds):
        split = splits.split(name, seed)
        texts = [text for text, _ in split.train]
        sets = training_sets(split.train, caches.variants(texts, seed))
        if "nlpaug" not in leave_out:
            rows = len(sets[COMBINED])
            sets |= {each: noise.with_noise(each, split.train, rows, seed) for each in noise.NAMES}
        sets = {each: examples for each, examples in sets.items() if each not in leave_out}
        reformulated = None
        if "reformulated" not in leave_out:
            reformulate = build_restyler("match", like=texts, seed=seed, engine="edits")
            reformulated = [reformulate(text).rewrite for text, _ in split.test]

        def train(kind, examples, seed=seed, split=split, sets=sets):
            if kind == "words":
                return WordModel(examples, seed)
            model = train_linear(examples, embedder if kind == "embeddings" else None, seed)
            for each in (ORIGINAL, COMBINED):
                if examples is sets[each]:
                    levels = (HINT3_THRESHOLD, DEFAULT_THRESHOLD)
                    for found in at_thresholds(model, split.test, split.out_of_scope, levels):
                        thresholded[kind][f"{each} at {found.threshold}"].append(found)
            return model

        for kind in ("embeddings", "tfidf", "words"):
            trials[kind].append(run_trial(partial(train, kind), sets, split.test, reformulated))
    figures = {kind: _summary(each, thresholded[kind]) for kind, each in trials.items()}
    return {"test_messages": len(split.test), "out_of_scope": len(split.out_of_scope), **figures}


def _summary(trials: list, thresholded: dict) -> dict:
    summary = {name: asdict(effect) for name, effect in effects(trials).items()}
    for name in noise.NAMES:
        if name in summary:
            summary[f"D4 over {name}"] = asdict(effects(trials, against=name)[COMBINED])
    for name, found in thresholded.items():
        refused = None if found[0].refused is None else fmean(each.refused for each in found)
        summary[name] = {"accuracy": fmean(each.accuracy for each in found), "refused": refused}
    return summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=[splits.DEVELOPMENT, *splits.SHIFTED, *splits.UNSHIFTED])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--leave-out", nargs="+", default=[], choices=["D2", "D3", "nlpaug", "reformulated"])
    options = parser.parse_args()
    started = time.process_time()
    figures = measure(options.split, options.seeds, options.leave_out)
    settings = {"restyler": caches.restyler_version(), "seeds": options.seeds, "left_out": options.leave_out}
    record(f"intents/{options.split}", figures, **settings, cpu_seconds=round(time.process_time() - started))


if __name__ == "__main__":
    main()
