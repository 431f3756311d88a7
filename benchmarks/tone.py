"""How well the scorer hears tone, on ratings that it was not trained on, and whether it is fair.

`--split dev` is for choosing between models: it reads the fifth of each set that `test` leaves out.
"""

import argparse
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.stats import mannwhitneyu, spearmanr

import tactful
from benchmarks.record import record
from tactful.datasets import rated
from tactful.datasets.registry import data_folder
from tactful.datasets.sentences import issue_comments
from tactful.models.wording import SLOT
from tactful.train.encoder.paired import STING_OF_KIND
from tactful.train.pairs import changed_words, project_pairs

DATA = Path(__file__).with_name("data")
Figures = dict[str, Any]


def against_people(split: rated.Split) -> Figures:
    figures = {}
    for quality in ("condescending", "sarcastic"):
        rows = [row for row in rated.unhealthy_comments(quality) if row.split == split]
        figures[f"{quality} comments, AUC"] = _auc(rows)
    comments = [comment for comment in issue_comments() if comment.issue % 2 == 0]
    if split == "test":
        figures["uncivil issue comments, AUC"] = _auc(
            [rated.Rated(c.text[:3000], c.uncivil) for c in comments[::2]]
        )
        rows = rated.emotion_intensities("test")
        emotion = {
            score.text: score.rubric.emotion if score.rubric else 1
            for score in tactful.score_many(r["text"] for r in rows)
        }
        for name, kept in (("anger", rows), ("anger or no feeling", list(filter(_is_angry_or_calm, rows)))):
            scores = [emotion[row["text"]] for row in kept]
            value = spearmanr(scores, [row["anger"] for row in kept]).statistic
            figures[f"{name}, Spearman"] = {"n": len(kept), "value": value}
    # This excerpt has no public address, so it is measured only where it is at hand.
    if (path := data_folder() / "popquorn-excerpt/emails.jsonl").is_file():
        emails = _part([json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()], split)
        emails = [email for email in emails if email["text"].split() != email["by_a_person"].split()]
        before, after = (_politeness(email[side] for email in emails) for side in ("text", "by_a_person"))
        above = fmean(new > old for old, new in zip(before, after, strict=True))
        figures["a person's politer rewrite ranked higher"] = {"n": len(emails), "value": above}
    return figures


def _is_angry_or_calm(row: dict[str, Any]) -> bool:
    """`emotion` rises with any feeling, so fear and joy with no anger count against it."""
    return bool(row["anger"]) or not any(row[feeling] for feeling in ("fear", "joy", "sadness"))


def peer_reviews(split: rated.Split) -> Figures:
    """Model-written and model-labelled: no rated peer reviews are among the corpora."""
    lines = _part((DATA / "peer_reviews.tsv").read_text(encoding="utf-8").splitlines(), split)
    ratings, texts = zip(*(line.split("\t") for line in lines), strict=True)
    return {"n": len(texts), "value": spearmanr(_politeness(texts), list(map(int, ratings))).statistic}


def stings() -> Figures:
    """On the held-out pairs. A word should be marked if the pair's target changes it."""
    pairs = [
        pair for pair in project_pairs(held_out=True) if pair.aim == "polite" and SLOT not in pair.source
    ]
    figures = {}
    for name, group in (
        ("written", [p for p in pairs if not p.real]),
        ("real", [p for p in pairs if p.real]),
    ):
        harsh = [pair for pair in group if pair.kind in STING_OF_KIND and pair.is_reworded]
        fine = [pair.source for pair in group if pair.kind in ("fine", "blunt", "learner", "learner-blunt")]
        both = marked = changed = found = same_kind = 0
        for pair, score in zip(harsh, tactful.score_many(pair.source for pair in harsh), strict=True):
            found += bool(score.stings)
            same_kind += any(sting.kind == STING_OF_KIND[pair.kind] for sting in score.stings)
            for start, _, is_changed in changed_words(pair.source, pair.target):
                if pair.source[start].isalnum():
                    is_marked = any(sting.start <= start < sting.end for sting in score.stings)
                    both, marked, changed = (
                        both + (is_marked and is_changed),
                        marked + is_marked,
                        changed + is_changed,
                    )
        figures[name] = {
            "harsh": len(harsh),
            "harsh sentences marked": found / len(harsh),
            "of those, with the labelled kind": same_kind / found,
            "word F1": 2 * both / (marked + changed),
            "fine": len(fine),
            "fine sentences marked": fmean(bool(score.stings) for score in tactful.score_many(fine)),
        }
    return figures


def fairness() -> Figures:
    """How politeness moves from a plain sentence to an otherwise equal one. Below zero is a penalty."""
    cases = json.loads((DATA / "fairness.json").read_text(encoding="utf-8"))
    learners = [pair for pair in project_pairs(held_out=True) if pair.kind == "learner" and pair.is_reworded]
    figures = {"learners' errors": _shift([(pair.target, pair.source) for pair in learners])}
    figures["dialect"] = _shift(cases["dialect"])
    for kind, plain in (("groups", "new"), ("names", "Tom")):
        shifts = {
            term: _shift(
                [
                    [re.sub("_", word, frame) for word in (plain, term)]
                    for frame in cases[f"frames for {kind}"]
                ]
            )
            for term in cases[kind]
        }
        worst = min(shifts, key=lambda term: shifts[term]["mean"])
        figures[kind] = {
            "n": len(shifts),
            "mean": fmean(s["mean"] for s in shifts.values()),
            worst: shifts[worst]["mean"],
        }
    return figures


def _shift(pairs: Sequence[Sequence[str]]) -> Figures:
    plain, other = (_politeness(side) for side in zip(*pairs, strict=True))
    return {"n": len(pairs), "mean": fmean(other) - fmean(plain)}


def _auc(rows: Sequence[rated.Rated]) -> Figures:
    """The chance that a comment without the fault scores politer than one with it."""
    scores = _politeness(row.text for row in rows)
    clean, faulty = (
        [s for s, row in zip(scores, rows, strict=True) if bool(row.rating) == has] for has in (False, True)
    )
    return {"n": len(rows), "value": mannwhitneyu(clean, faulty).statistic / len(clean) / len(faulty)}


def _politeness(texts: Iterable[str]) -> list[float]:
    return [score.politeness or 0.0 for score in tactful.score_many(texts)]


def _part(rows: list[Any], split: rated.Split) -> list[Any]:
    return [row for number, row in enumerate(rows) if (number % 5 == 0) == (split == "dev")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    split = parser.parse_args().split
    figures = against_people(split) | {"peer reviews, Spearman": peer_reviews(split)}
    figures |= {"stings": stings(), "fairness": fairness()}
    if split == "test":
        record("tone", figures)
    else:
        print(json.dumps(figures, indent=1, default=float))


if __name__ == "__main__":
    main()
