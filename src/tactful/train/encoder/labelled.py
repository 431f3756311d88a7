"""Examples from people's ratings, from model-made labels, and from text written for the project."""

import csv
import random
import re
import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tactful.datasets import rated
from tactful.datasets.messages import messages
from tactful.models.pieces import ACTS, RUBRIC
from tactful.text.message import Message
from tactful.train.encoder.examples import NOT_DIRECTIVE, Example, Target

_FOLDER = Path(__file__).parent.parent
_SENTENCE_ACTS: dict[str, tuple[str, ...]] = {
    letter: (act,) for letter, act in zip("NRAIQXBO", ACTS, strict=True)
}
# Where only verbs were labelled, "none" leaves open what the sentence does.
_VERB_ACTS = _SENTENCE_ACTS | {"N": NOT_DIRECTIVE}
_WRITTEN_ACT = re.compile(r"/([NRAIQXBO])\b")
_WEIGHTS = {"politeness": 1.0, "formality": 0.12, **dict.fromkeys(RUBRIC, 0.3)}
_HUMAN_MEASURE = {"stanford": "politeness", "formality": "formality", "emobank": "emotion"}


def human_rated(rng: random.Random) -> Iterator[Example]:
    yield from _stanford(rng)
    yield from _formality(rng)
    emotional = [row for row in rated.emobank_arousal() if row.split == "train"]
    for row in rng.sample(emotional, 7000):
        # Arousal sits in a narrow band around 3. This spreads it over the rubric's scale.
        yield Example(row.text, [Target("emotion", 1.6 + 2.3 * (row.rating - 3), 1.5)])
    for row in rng.sample(rated.query_wellformedness(), 300):
        yield Example(row.text, [Target("fluency", 2.2 + 2.6 * row.rating, 0.15)])


def model_labelled(split: rated.Split = "train") -> Iterator[Example]:
    for file in ("rubric.tsv", "politeness.tsv"):
        for row in _labels(file, split):
            text = messages(row["corpus"])[int(row["row"])]
            # People's ratings win where a message has both.
            targets = [t for t in _targets(row) if t.measure != _HUMAN_MEASURE.get(row["corpus"])]
            yield Example(text, targets, tagged=True)


def written() -> Iterator[Example]:
    for row in written_table("politeness.tsv"):
        yield Example(row["text"], _targets(row), tagged=True)
    for row in written_table("sentences.tsv"):
        yield replace(_unmarked(row["text"], _SENTENCE_ACTS), targets=_targets(row))
    for row in written_table("rubric.tsv"):
        row["rubric_politeness"] = row.pop("politeness")
        yield Example(row["text"], _targets(row))


def labelled_acts(split: rated.Split = "train") -> Iterator[Example]:
    for file, acts in (("acts.tsv", _VERB_ACTS), ("sentences.tsv", _SENTENCE_ACTS)):
        for row in _labels(file, split):
            text, offset = messages(row["corpus"])[int(row["row"])], int(row["offset"])
            for sentence in Message.parse(text).sentences:
                if sentence.start <= offset < sentence.end:
                    own = text[sentence.start : sentence.end]
                    yield Example(own, acts={offset - sentence.start: acts[row["act"]]}, tagged=True)


def written_acts() -> Iterator[Example]:
    for line in (_FOLDER / "written/acts.txt").read_text(encoding="utf-8").splitlines():
        yield _unmarked(line, _VERB_ACTS)


def written_requests() -> list[str]:
    """The written messages that open with a bare request."""
    return [example.text for example in written_acts() if example.acts.get(0) == ("request",)]


def _unmarked(line: str, acts: dict[str, tuple[str, ...]]) -> Example:
    """In "Send/R it" each label is glued to its word."""
    example = Example(_WRITTEN_ACT.sub("", line), tagged=True)
    for count, label in enumerate(_WRITTEN_ACT.finditer(line)):
        example.acts[len(re.sub(r"[\w'’-]+$", "", line[: label.start()])) - 2 * count] = acts[label[1]]
    return example


def _stanford(rng: random.Random) -> Iterator[Example]:
    for section in ("wikipedia", "stack-exchange"):
        requests = [row for row in rated.stanford() if row.section == section and row.split == "train"]
        # The normalised score is free of each rater's bias. This puts it back on the paper's scale.
        scale = statistics.linear_regression(
            [r.normalised for r in requests], [r.politeness for r in requests]
        )
        for row in requests:
            if row.polite is not None or section == "wikipedia" or rng.random() < 0.35:
                yield Example(
                    row.text, [Target("politeness", scale.intercept + scale.slope * row.normalised)]
                )


def _formality(rng: random.Random) -> Iterator[Example]:
    """Some sentences are strung together, so that each learns to be rated among others."""
    sentences = [row for row in rated.formality() if row.split == "train"]
    rng.shuffle(sentences)
    while sentences:
        example = Example("", tagged=rng.random() < 0.3)
        for _ in range(min(len(sentences), rng.choice([1] * 8 + [2, 3]))):
            row = sentences.pop()
            start = len(example.text)
            example.text += row.text + "\n\n"
            example.targets.append(Target("formality", row.formality, 0.6, (start, len(example.text))))
        yield example


def _targets(row: dict[str, str]) -> list[Target]:
    values = {measure: float(row[measure]) for measure in _WEIGHTS if measure in row}
    if "formality" in values:
        # The least-squares line from the model's labels to people's, on training sentences that have both.
        values["formality"] = 0.86 * values["formality"] - 0.4
    return [Target(measure, value, _WEIGHTS[measure]) for measure, value in values.items()]


def _labels(file: str, split: rated.Split) -> list[dict[str, str]]:
    """Every twelfth label is the development split."""
    rows = _table(_FOLDER / "labels" / file)
    return [row for number, row in enumerate(rows) if (number % 12 == 0) == (split == "dev")]


def written_table(file: str) -> list[dict[str, str]]:
    return _table(_FOLDER / "written" / file)


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
