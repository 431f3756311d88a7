"""Openly licensed corpora as lists of messages.

The training labels name messages by corpus and row, so the order and cleaning here must not change.
"""

import html
import json
import re
import tarfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from tactful.datasets import rated
from tactful.datasets.parsing import detokenise, read_json, read_lines, read_table, sentence_case
from tactful.datasets.registry import locate

_WIKI_CLEANING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\[WIKI_LINK: (?:[^\]@|]*[@|])?([^\]]*)\]", r"\1"),
        (r"\[EXTERNA_LINK: ([^\]\s]*)[^\]]*\]", r"\1"),
        (r"\[[A-Z_]{4,}[^\]]*\]|'{2,}|</?\w+[^>]*>|(?:^|\s)[:*#]+", " "),
        (r"(?:\d\d:\d\d, )?\d+ \w+,? \d{4}(?: \d\d:\d\d)? \(UTC\)", " "),
        (r"\s+", " "),
        (r"[\s\-—–()|·•/]+$", ""),
    ]
]


@dataclass(frozen=True)
class Turn:
    """Something that a person wrote in a dialog."""

    text: str
    dialog: str
    to_bot: bool


@cache
def messages(corpus: str) -> list[str]:
    return list(CORPORA[corpus]())


def convai_turns() -> Iterator[Turn]:
    with tarfile.open(locate("convai2017", "data_1501534800.tar.gz")) as archive:
        for member in archive.getmembers():
            stream = archive.extractfile(member)
            for number, dialog in enumerate(json.load(stream) if stream else []):
                people = {user["id"] for user in dialog["users"] if user["userType"] == "Human"}
                for turn in dialog["thread"]:
                    if turn["userId"] in people:
                        yield Turn(turn["text"], f"{member.name}:{number}", to_bot=len(people) == 1)


def paradetox_pairs() -> list[tuple[str, str]]:
    """Toxic lines, each with a neutral rewrite."""
    rows = read_table("paradetox", "paradetox.tsv", "\t")
    return [(detokenise(row["toxic"]), detokenise(row["neutral1"])) for row in rows]


def enron_test_sentences() -> list[str]:
    """Madaan et al.'s 800 sentences, lower-cased and tokenised as published."""
    return read_lines("enron-politeness", "politeness-curated-test.csv")


def _distinct(texts: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(" ".join(text.split()) for text in texts) if len(text) > 1]


def _talk_pages() -> list[str]:
    dialogs = [d for n in (1, 2) for d in read_json("wikiconv-samples", f"conversations_job{n}_x1000.json")]
    dialogs += [
        json.loads(row["conversations"]) for row in read_table("wikiconv-samples", "reannotation.csv")
    ]
    comments = []
    for dialog in dialogs:
        for comment in dialog.values():
            text = html.unescape(comment["content"])
            for pattern, replacement in _WIKI_CLEANING:
                text = pattern.sub(replacement, text)
            if "==" not in text:
                comments.append(text)
    return _distinct(comments)


def _enron(bucket: str) -> list[str]:
    held_out = {line.lower().strip() for line in enron_test_sentences()}
    files = (f"entagged_parallel.{part}.en.{bucket}" for part in ("val", "test"))
    lines = (line for file in files for line in read_lines("enron-politeness", file))
    kept = (re.sub(r"(?<=\w) - (?=\w)", "-", line) for line in lines if line.strip() not in held_out)
    return _distinct(sentence_case(detokenise(line)) for line in kept)


def _coffee(speaker: str) -> list[str]:
    dialogs = (d for n in range(4) for d in read_json("taskmaster4-coffee", f"data_0{n}.json"))
    return _distinct(turn["text"] for d in dialogs for turn in d["utterances"] if turn["speaker"] == speaker)


def _sgd(speaker: str) -> list[str]:
    dialogs = (d for n in range(1, 5) for d in read_json("sgd", f"dev/dialogues_00{n}.json"))
    return _distinct(turn["utterance"] for d in dialogs for turn in d["turns"] if turn["speaker"] == speaker)


def _woz(field: str) -> list[str]:
    return _distinct(turn[field] for d in read_json("woz2", "woz_train_en.json") for turn in d["dialogue"])


def _hint3() -> list[str]:
    files = (f"dataset/v1/train/{shop}_train.csv" for shop in ("sofmattress", "curekart"))
    return _distinct(row["sentence"] for file in files for row in read_table("hint3", file))


def _column(source: str, file: str, column: str, delimiter: str = ",") -> list[str]:
    return _distinct(row[column] for row in read_table(source, file, delimiter))


# Of a corpus that has a test split, only the training part is listed.
CORPORA: dict[str, Callable[[], list[str]]] = {
    "stanford": lambda: _distinct(r.text for r in rated.stanford() if r.split == "train"),
    "formality": lambda: _distinct(s.text for s in rated.formality() if s.split == "train"),
    "emobank": lambda: _distinct(s.text for s in rated.emobank_arousal() if s.split == "train"),
    "talk-pages": _talk_pages,
    "enron-polite": partial(_enron, "P_9"),
    "enron-blunt": partial(_enron, "P_0"),
    "paradetox": lambda: _distinct(toxic for toxic, _ in paradetox_pairs()),
    "coffee-customer": partial(_coffee, "user"),
    "coffee-agent": partial(_coffee, "assistant"),
    "sgd-customer": partial(_sgd, "USER"),
    "sgd-agent": partial(_sgd, "SYSTEM"),
    "woz-customer": partial(_woz, "transcript"),
    "woz-agent": partial(_woz, "system_transcript"),
    "banking77": partial(_column, "banking77", "train.csv", "text"),
    "clinc150": lambda: _distinct(text for text, _ in read_json("clinc150", "data_full.json")["train"]),
    "hint3": _hint3,
    "convai2017": lambda: _distinct(turn.text for turn in convai_turns()),
    "convabuse": partial(_column, "convabuse", "1_full/ConvAbuseEMNLPfull.csv", "user"),
    "mqr": partial(_column, "mqr", "dev.tsv", "ill formed", "\t"),
}
