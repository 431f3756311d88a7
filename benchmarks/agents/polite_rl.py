"""Trains and scores Polite-RL on SIMMC: trained on the devtest files, tested on the dev files.

    python -m benchmarks.agents.polite_rl VARIANT [VARIANT ...] [--outputs FOLDER] [--step train]

Variants with the same word vectors and replies share one likelihood stage, whose own row ends in `-beta0`.
Each has a twin, ending in `-recommendations`, that is trained and tested on recommendations alone.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.agents.classifier import classifier_with
from benchmarks.agents.judge import models_folder, notify
from benchmarks.agents.metrics import content_scores
from benchmarks.record import record
from tactful._storage import cache_folder
from tactful.files.tables import write_table
from tactful.models.folders import MANIFEST
from tactful.papers.polite_rl.repetition import loops
from tactful.papers.polite_rl.replier import Replier
from tactful.papers.polite_rl.training import replier as stages
from tactful.papers.polite_rl.training.dialogs import Example, hold_out, simmc_examples
from tactful.papers.polite_rl.vocabulary import words

SEED = 0
EPOCHS = 6
# Every variant sees the same number of examples, so a smaller batch takes more steps, as in the paper.
POLICY_EXAMPLES = 7680


@dataclass(frozen=True)
class Variant:
    embeddings: str = "domain"
    beta: float = 2
    batch_size: int = 96
    only_recommendations: bool = False


_ON_ALL_REPLIES = {
    "gen-beta0": Variant("generic", beta=0),
    "gen": Variant("generic"),
    "gen-de-beta0": Variant(beta=0),
    "gen-de": Variant(),
    "gen-de-beta5": Variant(beta=5),
    "gen-de-beta10": Variant(beta=10),
    "gen-de-batch32": Variant(batch_size=32),
    "gen-de-batch128": Variant(batch_size=128),
}
VARIANTS = _ON_ALL_REPLIES | {
    f"{name}-recommendations": replace(variant, only_recommendations=True)
    for name, variant in _ON_ALL_REPLIES.items()
}


def trained(name: str) -> Replier:
    folder = models_folder() / name
    if not (folder / MANIFEST).exists():
        _train(VARIANTS[name]).save(folder)
    return Replier.load(folder)


def _train(variant: Variant) -> Replier:
    classifier = classifier_with(variant.embeddings)
    training, held_out = hold_out(simmc_examples("devtest", variant.only_recommendations), SEED)
    # No checkpoints: a folder here stands for a finished model.
    shared = {"batch_size": variant.batch_size, "seed": SEED, "checkpoint": lambda: None, "notify": notify}
    if variant.beta:
        first = replace(variant, beta=0, batch_size=Variant.batch_size)
        replier = trained(next(name for name, other in VARIANTS.items() if other == first))
        start, epochs = time.process_time(), POLICY_EXAMPLES / len(training)
        stages.policy_stage(replier, training, classifier, beta=variant.beta, epochs=epochs, **shared)
    else:
        start, replier = time.process_time(), stages.new_replier(training, classifier, stages.Sizes(), SEED)
        stages.likelihood_stage(replier, training, held_out, epochs=EPOCHS, **shared)
    replier.training["policy" if variant.beta else "likelihood"]["cpu_seconds"] = round(
        time.process_time() - start
    )
    return replier


@cache
def _outside_scorer() -> Any:
    from benchmarks.outside_scorer import OutsideScorer

    return OutsideScorer()


@cache
def manner(texts: tuple[str, ...], embeddings: str = "generic") -> dict[str, float]:
    """`pol` is the judge's score, `reward` that of the classifier with these embeddings."""
    counts = Counter(texts)

    def mean(values: Sequence[float]) -> float:
        return fmean(map(float, values), list(counts.values()))

    pol = {kind: 100 * mean(classifier_with(kind).probabilities(counts)) for kind in {"generic", embeddings}}
    return {
        "pol": pol["generic"],
        "reward": pol[embeddings],
        "outside": mean(_outside_scorer().score(counts)),
        "repetition": 100 * mean([loops(text) for text in counts]),
        "distinct": 100 * len(counts) / len(texts),
        "commonest": 100 * max(counts.values()) / len(texts),
        "words": mean([len(words(text)) for text in counts]),
    }


def score(name: str, examples: Sequence[Example], outputs_folder: Path) -> None:
    variant, replier = VARIANTS[name], trained(name)
    outputs = replier.replies([example.history for example in examples])
    references = [example.reply for example in examples]
    outputs_folder.mkdir(parents=True, exist_ok=True)
    with write_table(outputs_folder / f"{name}.jsonl") as writer:
        for example, output in zip(examples, outputs, strict=True):
            writer.write({"history": list(example.history), "reference": example.reply, "output": output})
    figures = {
        "replies": len(examples),
        **content_scores(outputs, references),
        **manner(tuple(outputs), variant.embeddings),
        "references": {key: value for key, value in manner(tuple(references)).items() if key != "reward"},
    }
    settings = {"sizes": replier.sizes, "lengths": replier.lengths, "training": replier.training}
    record(f"agents/{name}", figures, split="simmc1 and simmc2 dev", **asdict(variant), **settings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="+", choices=VARIANTS, metavar="VARIANT", help="\n".join(VARIANTS))
    parser.add_argument("--outputs", type=Path, default=cache_folder() / "agents/outputs", metavar="FOLDER")
    parser.add_argument("--step", choices=("train",), help="Train, and score nothing.")
    given = parser.parse_args()
    for name in given.names:
        if given.step:
            print(name, json.dumps(trained(name).training))
        else:
            score(name, simmc_examples("dev", VARIANTS[name].only_recommendations), given.outputs)


if __name__ == "__main__":
    main()
