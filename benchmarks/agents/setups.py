"""The paper's four set-ups of tag-and-generate. To train one: python -m benchmarks.agents.setups NAME

They are measured as the paper measures them: every tag gets its likeliest fill, and nothing is checked.
"""

import argparse
import json
import re
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.agents.judge import models_folder, politeness
from tactful._storage import read_document
from tactful.datasets import simmc
from tactful.datasets.simmc import Exchange
from tactful.models.folders import MANIFEST
from tactful.papers.tag_and_generate.model import FORMAT, KIND, Tag, TagAndGenerate
from tactful.papers.tag_and_generate.training import corpus
from tactful.papers.tag_and_generate.training.settings import Settings
from tactful.text.edits import Edit, apply_edits
from tactful.text.message import Message

SETUPS: dict[str, dict[str, bool]] = {
    "rw-enron": {},
    "rw-fashion": {},
    "rw-fashion-clean": {"drop_nouns": True},
    "rw-mixed": {"from_enron": True},
}
EXAMPLES = 12_000


def folder_of(name: str) -> Path:
    return models_folder() / name


def train_setup(name: str, examples: int = EXAMPLES) -> None:
    from tactful.papers.tag_and_generate.training.trainer import train

    texts = corpus.enron() if name == "rw-enron" else _fashion()
    markers = corpus.markers_for(texts, **SETUPS[name])
    source = {"polite": len(texts.polite), "plain": len(texts.plain)}
    figures = train(folder_of(name), texts.polite, markers, Settings(max_examples=examples), source)
    print(json.dumps({**source, **figures, "cpu_seconds": round(time.process_time())}))


def _fashion() -> corpus.Corpus:
    """Sorted by the classifier that also gives Pol., as in the paper."""
    return corpus.sorted_by_tone(simmc.training_replies(), lambda texts: [p / 100 for p in politeness(texts)])


def rewrite(name: str, exchanges: Sequence[Exchange]) -> list[str]:
    messages = [Message.parse(exchange.reply) for exchange in exchanges]
    return list(map(filled, messages, _model(name).tags(messages)))


@cache
def _model(name: str) -> TagAndGenerate:
    if not folder_of(name).exists():
        train_setup(name)
    return TagAndGenerate(folder_of(name))


def filled(message: Message, tags: Sequence[Tag]) -> str:
    """Only capitals and spaces are fitted to the text around a fill."""
    text, tokens = message.text, message.tokens
    edits = []
    for tag in tags:
        fill = tag.fills[0].lower() if text.islower() else tag.fills[0]
        if re.search(r" [,.?!]( |$)", text):
            fill = re.sub(r" ?([,.?!])", r" \1", fill)
        if not text.islower() and (tag.gap == 0 or tokens[tag.gap - 1].is_terminal):
            fill = fill[0].upper() + fill[1:]
        if tag.gap == 0:
            edits.append(Edit(tokens[0].start, tokens[0].start, f"{fill.strip()} ", ""))
        else:
            end = tokens[tag.gap - 1].end
            edits.append(Edit(end, end, fill if fill[0] in " ,.?!;:)" else f" {fill}", ""))
        following = tokens[tag.gap] if tag.gap < len(tokens) else None
        opened = tag.gap == 0 or tokens[tag.gap - 1].is_terminal
        if (
            following
            and opened
            and fill[-1] not in ".!?"
            and re.fullmatch(r"(?!I\b)[A-Z][a-z'’]*", following.text)
        ):
            edits.append(Edit(following.start, following.start + 1, following.text[0].lower(), ""))
    return apply_edits(text, edits)


def signature(name: str) -> dict[str, Any]:
    """How the model behind a row was trained, if there is one."""
    if name not in SETUPS or not folder_of(name).exists():
        return {}
    manifest = read_document(folder_of(name) / MANIFEST, KIND, FORMAT)
    return {"training": manifest["training"], "threshold": round(manifest["threshold"], 3)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SETUPS)
    parser.add_argument("--examples", type=int, default=EXAMPLES, help="0 sets no limit.")
    given = parser.parse_args()
    train_setup(given.name, given.examples)
