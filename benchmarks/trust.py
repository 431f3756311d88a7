"""Fits the weights in `rewriting/trust.py` on held-out marks, and shows what each limit on risk costs.

The reworder writes its wordings again, and those that were marked count. So mark a round of the new model's
own wordings first. This is tuning, and it only prints.
"""

import argparse
from collections import defaultdict

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from tactful.measure.analysis import Analysis
from tactful.models.reworder import default_reworder
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need
from tactful.rewriting.trust import Signs, signs_of
from tactful.rewriting.wordings import sound_wordings
from tactful.train.encoder.paired import trouble_of
from tactful.train.pairs import project_marks, project_pairs

Row = tuple[str, Signs, str]  # A sentence, the signs of one wording, and its mark.


def marked_signs() -> list[Row]:
    """Of the sentences that neither the reworder nor the judge was trained on."""
    marks = defaultdict(dict)
    for marked in project_marks(held_out=True):
        marks[marked.aim, marked.source][marked.wording] = marked.mark
    rows = []
    for pair in project_pairs(held_out=True):
        if (own := marks.get((pair.aim, pair.source))) and pair.aim not in ("plain", "terse", "full"):
            alone, need = Source(Analysis.of(pair.source)), Need(trouble_of(pair), pair.aim)
            rows += [
                (pair.source, signs_of(offer), own[offer.text])
                for offer in sound_wordings(alone, need, default_reworder())
                if offer.text and offer.text in own
            ]
    return rows


def report(rows: list[Row]) -> None:
    sources, signs, marks = map(np.array, zip(*rows, strict=True))
    chances = {}
    for mark in ("changed", "send"):
        model, truth = LogisticRegression(fit_intercept=False), marks == mark
        folds = {"groups": sources, "cv": GroupKFold(), "method": "predict_proba"}
        chances[mark] = cross_val_predict(model, signs, truth, **folds)[:, 1]
        weights = Signs(*model.fit(signs, truth).coef_[0].round(2).tolist())
        print(f"{mark}: AUC {roc_auc_score(truth, chances[mark]):.3f} on {len(rows)} wordings, {weights}")
    for limit in (0.05, 0.075, 0.1, 0.15, 0.2, 0.3):
        best = {}
        for number in np.argsort(chances["send"]):
            if chances["changed"][number] <= limit:
                best[sources[number]] = marks[number]
        shares = {mark: list(best.values()).count(mark) / len(set(sources)) for mark in sorted(set(marks))}
        print(f"Risk up to {limit}:", ", ".join(f"{share:.1%} {mark}" for mark, share in shares.items()))


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    report(marked_signs())
