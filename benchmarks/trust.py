"""Fits the weights in `rewriting/trust.py`, and shows what each limit on risk gains and costs.

It reads the shipped reworder's wordings of the development messages, with their model-made marks. Another
reworder needs its own wordings marked first. This is tuning, and it only prints.
"""

import argparse
import json
from collections import Counter
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.rewording import DATA
from tactful.measure.analysis import Analysis
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need
from tactful.rewriting.trust import Signs, signs_of
from tactful.rewriting.wordings import offer_of

_WORDINGS = 5  # Of each sentence, the likeliest first.


class Row(NamedTuple):
    source: str
    trouble: str
    signs: Signs
    mark: str


def marked_signs() -> list[Row]:
    rows = []
    for case in map(json.loads, (DATA / "wordings_dev.jsonl").read_text(encoding="utf-8").splitlines()):
        alone, need = Source(Analysis.of(case["source"])), Need(case["trouble"], case["aim"])
        for text, surprise, mark in case["wordings"][:_WORDINGS]:
            if text:
                offer = offer_of(alone, need, text, surprise, case["least_surprise"])
                rows.append(Row(case["source"], need.trouble, signs_of(offer), mark))
    return rows


def report(rows: list[Row]) -> None:
    sources, troubles, signs, marks = map(np.array, zip(*rows, strict=True))
    chances = {}
    for mark in ("changed", "send"):
        model, truth = LogisticRegression(fit_intercept=False, max_iter=500), marks == mark
        folds = {"groups": sources, "cv": GroupKFold(), "method": "predict_proba"}
        chances[mark] = cross_val_predict(model, signs, truth, **folds)[:, 1]
        weights = Signs(*model.fit(signs, truth).coef_[0].round(2).tolist())
        print(f"{mark}: AUC {roc_auc_score(truth, chances[mark]):.3f} on {len(rows)} wordings, {weights}")
    for trouble in sorted(set(troubles)):
        own = [number for number in np.argsort(chances["send"]) if troubles[number] == trouble]
        for limit in (0.05, 0.075, 0.1, 0.15, 0.2):
            best = {sources[number]: marks[number] for number in own if chances["changed"][number] <= limit}
            counts, total = Counter(best.values()), len(set(sources[own]))
            shares = (f"{counts[mark] / total:.1%} {mark}" for mark in sorted(set(marks)))
            print(f"{trouble}, {total} sentences, risk up to {limit}:", ", ".join(shares))


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    report(marked_signs())
