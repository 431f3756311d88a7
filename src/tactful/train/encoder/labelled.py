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
from tactful.datasets.sentences import reddit_comments
from tactful.models.pieces import ACTS, RUBRIC
from tactful.strategies.catalogue import catalogue
from tactful.strategies.detector import strategies_in
from tactful.text.message import Message
from tactful.train.encoder.examples import NOT_DIRECTIVE, Example, Target

_FOLDER = Path(__file__).parent.parent
_SENTENCE_ACTS: dict[str, tuple[str, ...]] = {
    letter: (act,) for letter, act in zip("NRAIQXBO", ACTS, strict=True)
}
# Where only verbs were labelled, "none" leaves open what the sentence does.
_VERB_ACTS = _SENTENCE_ACTS | {"N": NOT_DIRECTIVE}
_WRITTEN_ACT = re.compile(r"/([NRAIQXBO])\b")
_WEIGHTS = {"politeness": 1.0, "formality": 0.15, **dict.fromkeys(RUBRIC, 0.3)}
_FEELINGS = {"neutral": 1.6, "disapproval": 2.1, "annoyance": 2.9, "anger": 3.9}
_HUMAN_MEASURE = {"stanford": "politeness", "formality": "formality", "emobank": "emotion"}


def human_rated(rng: random.Random) -> Iterator[Example]:
    yield from _stanford(rng)
    yield from _formality(rng)
    emotional = [row for row in rated.emobank_arousal() if row.split == "train"]
    for row in rng.sample(emotional, 4000):
        # Arousal sits in a narrow band around 3. This spreads it over the rubric's scale.
        yield Example(row.text, [Target("emotion", 1.6 + 2.3 * (row.rating - 3), 1.0)])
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


def written_replies() -> Iterator[Example]:
    """A bot's bad news, and its good news that only sounds bad."""
    for row in written_table("replies.tsv"):
        yield Example(row["text"], acts={0: _SENTENCE_ACTS[row["act"]]})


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
    for row in rated.formality():
        if row.split == "train":
            # Edited news is what a false alarm of a learner's error would most often hit.
            traits = {"error": False} if row.genre == "news" else {}
            target = Target("formality", row.formality, 0.5)
            yield Example(row.text, [target], tagged=rng.random() < 0.3, traits=traits)


def felt(rng: random.Random) -> Iterator[Example]:
    """People's ratings of feelings, put on the emotion scale."""
    for row in rated.emotion_intensities("train"):
        strength = max(row["anger"] * 1.0, 0.4 * max(row[name] for name in ("fear", "joy", "sadness")))
        yield Example(row["text"], [Target("emotion", 1.5 + strength, 0.5)])
    comments = [(text, _FEELINGS[min(names)]) for text, names in reddit_comments() if _is_one_feeling(names)]
    for value in set(_FEELINGS.values()):
        group = [text for text, other in comments if other == value]
        for text in rng.sample(group, 600):
            yield Example(text, [Target("emotion", value, 0.3)])


def goodwill(rng: random.Random) -> Iterator[Example]:
    """Real thanks, praise and assent. In the written pairs they are sarcastic far more often than in life."""
    kind = [text for text, names in reddit_comments() if names <= {"gratitude", "admiration", "caring"}]
    thanks = [text for text in messages("enron-polite") if re.match("Thank|Great|Good|Nice|Congrat", text)]
    replies = [text for corpus in ("sgd-agent", "coffee-agent") for text in messages(corpus)]
    assents = [text for text in replies if re.match("Sure|Certainly|Of course|Great|Perfect|Okay", text)]
    rude = {name for name, strategy in catalogue().items() if strategy.tone == "rude"}
    for pool in (kind, thanks, assents):
        for text in rng.sample(pool, min(len(pool), 500)):
            if len(text) < 110 and rude.isdisjoint(strategies_in(text)):
                yield Example(text, traits={"sting": False})


def _is_one_feeling(names: set[str]) -> bool:
    return len(names) == 1 and names <= _FEELINGS.keys()


def formality_target(label: float, weight: float) -> Target:
    # The least-squares line from the model's labels to people's, on training sentences that have both.
    return Target("formality", 0.86 * label - 0.4, weight)


def _targets(row: dict[str, str]) -> list[Target]:
    return [
        formality_target(float(row[name]), weight)
        if name == "formality"
        else Target(name, float(row[name]), weight)
        for name, weight in _WEIGHTS.items()
        if name in row
    ]


def _labels(file: str, split: rated.Split) -> list[dict[str, str]]:
    """Every twelfth label is the development split."""
    rows = _table(_FOLDER / "labels" / file)
    return [row for number, row in enumerate(rows) if (number % 12 == 0) == (split == "dev")]


def written_table(file: str) -> list[dict[str, str]]:
    return _table(_FOLDER / "written" / file)


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
