"""Rewrites for Apertium's Spanish, really translated there and back, against no intervention."""

import random
from dataclasses import replace

import numpy as np
from scipy.stats import ttest_rel

from benchmarks import convokit_judge
from benchmarks.outside_scorer import OutsideScorer
from benchmarks.parallel import rewrite_all
from benchmarks.paraphrase import level
from benchmarks.record import record
from tactful._api import rewriter_for
from tactful.channels.channel_files import load_channel
from tactful.channels.translators import open_translator
from tactful.datasets import rated

SEED, SAMPLE = 0, 150
CHANNEL, TRANSLATOR = "english-spanish", "apertium:spa"


def main() -> None:
    requests = [r.text for r in rated.stanford() if r.split == "test" and r.section == "wikipedia"]
    texts = random.Random(SEED).sample(requests, SAMPLE)
    sent = {"no intervention": texts}
    for reader in ("default", "average"):
        options = {"channel": CHANNEL, "sender": reader, "receiver": reader, "engine": "edits"}
        yes_or_no = rewriter_for(None, options | {"channel": replace(load_channel(CHANNEL), survival={})})
        verified = rewrite_all(texts, **options, verify=True, translator=TRANSLATOR)
        sent[f"yes or no, {reader} reader"] = [yes_or_no(text).rewrite for text in texts]
        sent[f"survival rates, {reader} reader"] = [r.rewrite for r in rewrite_all(texts, **options)]
        sent[f"--verify, {reader} reader"] = [r.rewrite for r in verified]
    arrived = {name: open_translator(TRANSLATOR).round_trip(each) for name, each in sent.items()}
    convokit_judge.strategies([*texts, *(text for each in arrived.values() for text in each)])
    # The second judge is nearly the `average` reader, so only the first is independent of that one.
    judges = {
        "outside scorer": OutsideScorer().score,
        "ConvoKit and the published reader": lambda each: np.array(
            [level("average", s) for s in convokit_judge.strategies(each)]
        ),
    }
    figures = {
        name: {"edited": float(np.mean(np.array(each) != np.array(texts)))} for name, each in sent.items()
    }
    for judge, score in judges.items():
        gaps = {name: np.abs(score(each) - score(texts)) for name, each in arrived.items()}
        for name, each in gaps.items():
            p = None if name == "no intervention" else ttest_rel(each, gaps["no intervention"]).pvalue.item()
            figures[name][judge] = {"gap": each.mean().item(), "p": p}
    record("round_trip", figures, seed=SEED, sample=SAMPLE, translator=TRANSLATOR)


if __name__ == "__main__":
    main()
