"""Sentences with learners' errors, for the fluency head. A ^ marks each wrong word."""

import random
import re
from collections.abc import Iterator

from tactful.datasets import rated
from tactful.train.encoder.examples import Example, Target
from tactful.train.encoder.labelled import written_table

_FLAWLESS = 4.85
_CONFUSED = [
    group.split("/")
    for group in (
        "a/an/the is/are/be/was has/have/having in/on/at/of/for/to/with do/does/doing this/these/that "
        "their/there/they much/many/more"
    ).split()
]


def learner_errors(rng: random.Random) -> Iterator[Example]:
    for row in written_table("learners.tsv"):
        yield _example(row["text"], float(row["fluency"]), weight=1.0)
    edited = [
        s.text
        for s in rated.formality()
        if s.split == "train" and s.formality > -0.3 and 35 < len(s.text) < 200
    ]
    for text in rng.sample(edited, 1800):
        parts = text.replace("^", "").split()
        errors = round(rng.choice([0, 0, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4]) * len(parts))
        severity = sum(_spoil(parts, rng) for _ in range(errors))
        yield _example(" ".join(parts), max(1.2, _FLAWLESS - 0.7 * severity**0.75), weight=0.4)


def _example(marked: str, fluency: float, weight: float) -> Example:
    """The wrong words share the sentence's loss between them, which teaches where to look."""
    text = marked.replace("^", "")
    example = Example(text, [Target("fluency", fluency, weight)])
    wrong = [word.startswith("^") for word in marked.split() if word.strip("^")]
    for word, is_wrong in zip(re.finditer(r"\S+", text), wrong, strict=True):
        value = _FLAWLESS - is_wrong * min(10, (_FLAWLESS - fluency) * len(wrong) / max(1, sum(wrong)))
        example.targets.append(Target("fluency", value, 0.006 * weight, word.span()))
    return example


def _spoil(parts: list[str], rng: random.Random) -> float:
    """Make one mistake of a kind that learners make, mark it with ^, and say how bad it is."""
    kind = rng.choice(
        ["drop", "confuse", "confuse", "ending", "ending", "spelling", "spelling", "order", "extra"]
    )
    places = rng.sample(range(1, len(parts)), len(parts) - 1)
    for index in places:
        word = parts[index]
        content = word.isalpha() and word.islower() and len(word) > 3
        group = next((group for group in _CONFUSED if word in group), None)
        if kind == "drop" and group and len(parts) > max(5, index + 1):
            del parts[index]
        elif kind == "confuse" and group:
            parts[index] = rng.choice([other for other in group if other != word])
        elif kind == "extra":
            parts.insert(index, rng.choice(rng.choice(_CONFUSED[:4])))
        elif kind == "order" and content:
            del parts[index]
            index = max(1, index - rng.randint(1, 3))
            parts.insert(index, word)
        elif kind == "ending" and content:
            stem = word.removesuffix("ing").removesuffix("ed").removesuffix("ly").removesuffix("s")
            parts[index] = stem if stem != word else word + rng.choice(["s", "s", "ing"])
        elif kind == "spelling" and content:
            at = rng.randrange(1, len(word) - 1)
            slip = rng.choice(["", word[at] * 2, rng.choice("aeiou".replace(word[at], ""))])
            parts[index] = word[:at] + slip + word[at + 1 :]
        else:
            continue
        parts[index] = "^" + parts[index].lstrip("^")
        return {"spelling": 0.6, "order": 1.4}.get(kind, 1.0)
    return 0.0
