"""The default rewriter on Madaan et al.'s 800 Enron sentences: python -m benchmarks.agents.enron

The scorer learns from talk-page ratings that no shipped model has seen. `--tune` takes other blunt Enron
sentences, and prints their rewrites.
"""

import argparse
import random
import re
from collections.abc import Sequence
from statistics import fmean, stdev

import tactful
from benchmarks.agents.facts import changes_number
from benchmarks.agents.metrics import bleu
from benchmarks.outside_scorer import OutsideScorer
from benchmarks.record import record
from tactful.datasets import rated
from tactful.datasets.messages import enron_test_sentences, messages
from tactful.datasets.parsing import read_lines


def figures_of(outputs: Sequence[str], sentences: Sequence[str], scorer: OutsideScorer) -> dict[str, float]:
    gains = (scorer.score(outputs) - scorer.score(sentences)).tolist()
    pairs = list(zip(sentences, outputs, strict=True))
    return {
        "bleu": bleu(outputs, sentences),
        "edited": sum(old.split() != new.split() for old, new in pairs),
        "changed_numbers": sum(changes_number(old, new) for old, new in pairs),
        "thanks_added": sum(_thanks(new) and not _thanks(old) for old, new in pairs),
        "gain": fmean(gains),
        "margin": 1.96 * stdev(gains) / len(gains) ** 0.5,
    }


def _thanks(text: str) -> bool:
    return bool(re.search("thank", text, re.IGNORECASE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tune", action="store_true")
    is_tuning = parser.parse_args().tune
    sentences = random.Random(0).sample(messages("enron-blunt"), 100) if is_tuning else enron_test_sentences()
    scorer = OutsideScorer(rated.holistic_politeness())
    outputs = {
        to: [done.rewrite for done in tactful.rewrite_many(sentences, to=to)]
        for to in ("polite", "very-polite")
    }
    if is_tuning:
        print(*map("\n".join, zip(sentences, *outputs.values(), strict=True)), sep="\n\n")
    else:
        outputs["published"] = read_lines("enron-politeness", "paper-outputs/output.txt")
    figures = {name: figures_of(texts, sentences, scorer) for name, texts in outputs.items()}
    if is_tuning:
        print(figures)
    else:
        record("agents/enron", figures)


if __name__ == "__main__":
    main()
