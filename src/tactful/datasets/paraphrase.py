"""Fu et al.'s test messages, readers and published outputs. For evaluation only."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tactful.datasets.parsing import read_lines, read_table, sentence_case
from tactful.datasets.registry import locate

Experiment = Literal["A", "B"]
System = Literal["ilp", "greedy", "retrieval"]
SYSTEMS: tuple[System, ...] = ("ilp", "greedy", "retrieval")
READERS = ("average", "A1F", "A23", "A2U", "A3S", "AYG")
_SOURCE = "politeness-paraphrase"
_FILE_STEMS = {"A": "mt", "B": "ind"}


@dataclass(frozen=True)
class TranslatedMessage:
    id: str
    text: str
    strategy: str  # The at-risk strategy that it was chosen for.
    back_translation: str


@dataclass(frozen=True)
class AddressedMessage:
    id: str
    text: str
    sender: str
    receiver: str


def experiment_a() -> list[TranslatedMessage]:
    """800 messages, each with what came back from Chinese."""
    return [
        TranslatedMessage(row["id"], row["text"], row["meta"]["strategy"], row["meta"]["back_translation"])
        for row in _utterances("A")
    ]


def experiment_b() -> list[AddressedMessage]:
    """2,000 messages between pairs of the five annotators."""
    return [
        AddressedMessage(row["id"], row["text"], row["meta"]["sender"], row["meta"]["receiver"])
        for row in _utterances("B")
    ]


def validation_messages() -> list[str]:
    """The 2,000 messages that validated their generator. They are lower-cased, so capitals are guessed."""
    lines = read_lines(_SOURCE, "data/train/training-files/eval.txt")
    texts = (line.partition("<START>")[2].partition("<END>")[0].strip() for line in lines)
    return ["".join(map(sentence_case, re.split(r"(?<=[.?!] )", text))) for text in texts]


def published_outputs(experiment: Experiment, system: System) -> dict[str, str]:
    """One system's paraphrases by message id, lower-cased and tokenised as published."""
    rows = read_table(_SOURCE, f"output/{_FILE_STEMS[experiment]}.tsv", "\t")
    return {row["id"]: row[f"{system}_paraphrase"] for row in rows}


def reader_path(name: str) -> Path:
    """The published file of one of READERS."""
    return locate(_SOURCE, f"data/perceptions/{name}.json")


def _utterances(experiment: Experiment) -> list[dict[str, Any]]:
    file = f"data/test/{_FILE_STEMS[experiment]}-test-corpus/utterances.jsonl"
    return [json.loads(line) for line in read_lines(_SOURCE, file)]
