"""Real text that no one rated, as the teacher labelled it. The labels are stored by each text's hash."""

import csv
import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tactful.datasets import rated
from tactful.datasets.sentences import issue_comments, key_of, sentences, split_sentences, whole_texts
from tactful.train.encoder.examples import Example, Target
from tactful.train.pairs import is_held_out

LABELS = Path(__file__).parent.parent / "labels" / "taught.tsv"
MEASURE_WEIGHTS = {"politeness": 0.9, "formality": 0.4, "emotion": 0.4}
TAUGHT_TRAITS = ("sting", "spite", "boundary")
_SENTENCES = {
    "news-comments": 7_500, "issues": 3_500, "reviews": 800, "talk-pages": 2_500, "enron-polite": 2_000,
    "enron-blunt": 2_000, "emobank": 3_000, "sgd-agent": 700, "coffee-agent": 700, "sgd-customer": 300,
    "banking77": 400, "convai2017": 900, "convabuse": 500, "stanford": 1_500,
}  # fmt: skip
# Whole messages teach how sentences add up.
_MESSAGES = {"news-comments": 2_500, "reddit": 8_000, "talk-pages": 1_500, "issues": 500}
_SHORTEST, _LONGEST = 8, 220  # Characters.


@cache
def pool() -> list[str]:
    """What the teacher labels. It leaves out every sentence of a development or a test split."""
    kept_back = {
        sentence
        for comment in issue_comments()
        if comment.issue % 2 == 0 or comment.issue % 14 == 1
        for sentence in split_sentences(comment.text)
    }
    sets = rated.formality(), rated.emobank_arousal()
    tested = {row.text for rows in sets for row in rows if row.split == "test"}

    def fits(text: str) -> bool:
        parts = split_sentences(text)
        is_free = kept_back.isdisjoint(parts) and not any(map(is_held_out, (text, *parts)))
        return _SHORTEST < len(text) < _LONGEST and "[" not in text and "`" not in text and is_free

    rng, texts = random.Random(0), []
    for read, counts in ((sentences, _SENTENCES), (whole_texts, _MESSAGES)):
        for corpus, count in counts.items():
            fitting = list(filter(fits, read(corpus)))
            texts += rng.sample(fitting, min(count, len(fitting)))
    return [text for text in dict.fromkeys(texts) if text not in tested]


def taught(labels: Path = LABELS) -> Iterator[Example]:
    with labels.open(encoding="utf-8", newline="") as stream:
        rows = {row["key"]: row for row in csv.DictReader(stream, delimiter="\t")}
    # The teacher too has met "Sure, ..." mostly as sarcasm.
    sincere = {part for corpus in ("sgd-agent", "coffee-agent") for part in sentences(corpus)}
    for text in pool():
        if row := rows.get(key_of(text)):
            targets = [Target(name, float(row[name]), weight) for name, weight in MEASURE_WEIGHTS.items()]
            traits = {name: float(row[name]) for name in TAUGHT_TRAITS}
            yield Example(text, targets, traits=traits | ({"sting": 0.0} if text in sincere else {}))
