"""Sentences with learners' errors, for the fluency head. A ^ marks each wrong word."""

import random
import re
from collections.abc import Iterator

from tactful.datasets import rated
from tactful.train.encoder.examples import Example, Target
from tactful.train.encoder.labelled import written_table
from tactful.train.mistakes import spoil

_FLAWLESS = 4.85


def learner_errors(rng: random.Random) -> Iterator[Example]:
    for row in written_table("learners.tsv"):
        yield _example(row["text"], float(row["fluency"]), weight=1.0)
    edited = [
        s.text
        for s in rated.formality()
        if s.split == "train" and s.formality > -0.3 and 35 < len(s.text) < 200
    ]
    for text in rng.sample(edited, 900):
        parts = text.replace("^", "").split()
        errors = round(rng.choice([0, 0, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4]) * len(parts))
        severity = sum(spoil(parts, rng) for _ in range(errors))
        yield _example(" ".join(parts), max(1.2, _FLAWLESS - 0.7 * severity**0.75), weight=0.4)


def _example(marked: str, fluency: float, weight: float) -> Example:
    """The wrong words share the sentence's loss between them, which teaches where to look."""
    text = marked.replace("^", "")
    example = Example(text, [Target("fluency", fluency, weight)])
    example.traits = {"error": "^" in marked}
    example.troubled["error"] = []
    wrong = [word.startswith("^") for word in marked.split() if word.strip("^")]
    for word, is_wrong in zip(re.finditer(r"\S+", text), wrong, strict=True):
        value = _FLAWLESS - is_wrong * min(10, (_FLAWLESS - fluency) * len(wrong) / max(1, sum(wrong)))
        example.targets.append(Target("fluency", value, 0.006 * weight, word.span()))
        if is_wrong:
            example.troubled["error"].append(word.span())
    return example
