"""Corpora that people rated, with the splits that training and benchmarks share."""

import re
import statistics
import zlib
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from tactful.datasets.parsing import detokenise, read_lines, read_table

Split = Literal["train", "dev", "test"]
FORMALITY_GENRES = ("answers", "email", "blog", "news")


@dataclass(frozen=True)
class Rated:
    text: str
    rating: float
    split: Split = "test"


@dataclass(frozen=True)
class StanfordRequest:
    text: str
    section: str
    ratings: tuple[tuple[str, float], ...]  # Each rater's id and rating, on the -3 to 3 scale.
    normalised: float
    polite: bool | None  # None in the middle half, which Niu and Bansal leave out.
    split: Split

    @property
    def politeness(self) -> float:
        return statistics.fmean(rating for _, rating in self.ratings)


@dataclass(frozen=True)
class FormalitySentence:
    text: str
    genre: str
    document: str
    formality: float
    split: Split


@cache
def stanford() -> list[StanfordRequest]:
    """The Stanford Politeness Corpus. `test` is Niu and Bansal's, and `dev` the tenth that follows it."""
    requests = []
    for section in ("wikipedia", "stack-exchange"):
        rows = read_table("stanford-politeness", f"{section}.annotated.csv")
        scores = [float(row["Normalized Score"]) for row in rows]
        low, _, high = statistics.quantiles(scores, n=4, method="inclusive")
        extremes = [index for index, score in enumerate(scores) if not low <= score <= high]
        test_size, train_size = (int(len(extremes) * share) // 32 * 32 for share in (0.2, 0.7))
        splits: dict[int, Split] = dict.fromkeys(extremes[:test_size], "test")
        splits |= dict.fromkeys(extremes[test_size:-train_size], "dev")
        for index, (row, score) in enumerate(zip(rows, scores, strict=True)):
            ratings = tuple((row[f"TurkId{n}"], 0.25 * float(row[f"Score{n}"]) - 3.25) for n in range(1, 6))
            polite = None if low <= score <= high else score > high
            split = splits.get(index, "train")
            requests.append(StanfordRequest(row["Request"], section, ratings, score, polite, split))
    return requests


@cache
def formality() -> list[FormalitySentence]:
    """Pavlick and Tetreault's sentences. A fifth of the documents is `test` and a twentieth `dev`."""
    sentences = []
    for genre in FORMALITY_GENRES:
        tokenised = genre in ("answers", "email")
        for line in read_lines("pavlick-tetreault-2016", genre, "utf-8" if tokenised else "cp1252"):
            mean, ratings, identifier, text = line.split("\t", 3)
            if ratings.count(",") < 2:
                continue
            document = identifier.rpartition(".")[0] if tokenised else identifier
            bucket = zlib.crc32(document.encode()) % 20
            split: Split = "test" if bucket < 4 else "dev" if bucket == 4 else "train"
            text = detokenise(text) if tokenised else text.strip()
            sentences.append(FormalitySentence(text, genre, document, float(mean), split))
    return sentences


@cache
def emobank_arousal() -> list[Rated]:
    splits: dict[str, Split] = {"train": "train", "dev": "dev", "test": "test"}
    rows = read_table("emobank", "corpus/emobank.csv")
    return [Rated(row["text"], float(row["A"]), splits[row["split"]]) for row in rows]


def emotion_intensities(split: Literal["train", "test"]) -> list[dict[str, Any]]:
    """SemEval's sentences: the `text`, and five emotions from 0 to 3."""
    return [
        {name: value if name in ("id", "text") else int(value) for name, value in row.items()}
        for row in read_table("semeval-2025-emotion", f"{split}.csv")
    ]


def unhealthy_comments(quality: Literal["condescending", "sarcastic", "hostile"]) -> list[Rated]:
    rows = enumerate(read_table("unhealthy-comments", "val.csv"))
    return [Rated(row["comment"], float(row[quality]), _every_fifth(number)) for number, row in rows]


def query_wellformedness() -> list[Rated]:
    rows = (line.rsplit("\t", 1) for line in read_lines("query-wellformedness", "train.tsv"))
    return [Rated(detokenise(text), float(rating), "train") for text, rating in rows]


def holistic_politeness() -> list[Rated]:
    rows = read_table("holistic-politeness", "english_val_4-14.csv")
    return [Rated(row["Utterance"], float(row["labels"])) for row in rows]


def gug_fluency() -> list[Rated]:
    """Nothing is trained on GUG, so only its `dev` part is kept apart, for choosing between models."""
    rows = (line.split("\t") for line in read_lines("gug", "gug_annotations.tsv")[1:])
    return [
        Rated(text, float(average), "dev" if part == "dev" else "test")
        for _, text, expert, _, average, part in rows
        if expert != "0"  # The expert's mark for a fragment, which the corpus does not rate.
    ]


def specificity(domain: Literal["twitter", "yelp", "movie"]) -> list[Rated]:
    texts, ratings = (read_lines("specificity-ko2019", f"{domain}{part}.txt") for part in "sv")
    pairs = enumerate(zip(texts, ratings, strict=True))
    return [Rated(text, float(rating), _every_fifth(number)) for number, (text, rating) in pairs]


def squinky(measure: Literal["Formality", "Informativeness"]) -> list[Rated]:
    """SQUINKY's sentences, less those that are also in the formality corpus."""
    known = {_letters(sentence.text) for sentence in formality()}
    return [
        Rated(row["Actual sentence"].strip(), float(row[measure]), _every_fifth(number))
        for number, row in enumerate(read_table("squinky", "original_formality_dataset.csv"))
        if _letters(row["Actual sentence"]) not in known
    ]


def _every_fifth(number: int) -> Split:
    """A corpus that is never trained on still needs a part for choosing between models."""
    return "dev" if number % 5 == 0 else "test"


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())
