"""Runs and scores a rewriter on SIMMC 2's replies and on Enron's 800 test sentences.

    python -m benchmarks.agents.rewriters NAME [NAME ...] [--outputs FOLDER] [--step write|score]

Outputs are kept in NAME.jsonl and NAME-enron.jsonl, so `--step score` needs no rewriter.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal

import tactful
from benchmarks.agents import domain, setups
from benchmarks.record import record
from tactful._storage import atomic_path, cache_folder
from tactful.datasets import simmc
from tactful.datasets.messages import enron_test_sentences
from tactful.datasets.simmc import Exchange

REPLIES = 1000
SEED = 0

# SIMMC's exchanges come as whole conversations, in order. An Enron sentence is a reply with no history.
System = Callable[[Sequence[Exchange]], list[str]]


def marker_edits(exchanges: Sequence[Exchange]) -> list[str]:
    return [done.rewrite for done in tactful.rewrite_many((e.reply for e in exchanges), engine="edits")]


SYSTEMS: dict[str, System] = {
    "original": lambda exchanges: [exchange.reply for exchange in exchanges],
    "default": marker_edits,
    "default-domain": domain.rewrite,
    "default-domain-unprompted": partial(domain.rewrite, prompted=False),
    **{name: partial(setups.rewrite, name) for name in setups.SETUPS},
}


def conversations(split: Literal["dev", "devtest"], replies: int = REPLIES) -> list[Exchange]:
    """A seeded sample of whole conversations, with at least this many replies. 0 takes all."""
    whole: list[list[Exchange]] = []
    for exchange in simmc.exchanges("simmc2", split):
        if exchange.opens_conversation or not whole:
            whole.append([])
        whole[-1].append(exchange)
    random.Random(SEED).shuffle(whole)
    sample: list[Exchange] = []
    while whole and not 0 < replies <= len(sample):
        sample += whole.pop()
    return sample


def write_outputs(system: System, exchanges: Sequence[Exchange], path: Path) -> None:
    start = time.process_time()
    rows = [
        {"history": exchange.history, "reference": exchange.reply, "output": output}
        for exchange, output in zip(exchanges, system(exchanges), strict=True)
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(path) as partial_path:
        partial_path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    print(f"{path}: {len(rows)} outputs in {time.process_time() - start:.0f} CPU seconds")


def read_outputs(path: Path) -> tuple[list[str], list[str]]:
    """The outputs, and what they were rewritten from."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return [row["output"] for row in rows], [row["reference"] for row in rows]


def score(name: str, replies: Path, sentences: Path, split: str) -> None:
    from benchmarks.agents import rewrite_scores

    figures: dict[str, Any] = rewrite_scores.on_replies(*read_outputs(replies))
    if split != "dev":
        print(json.dumps(figures, indent=2))
        return
    figures["enron"] = rewrite_scores.on_enron(*read_outputs(sentences))
    if name == "original":
        figures["enron_published"] = rewrite_scores.on_published_outputs()
    record(f"agents/{name}", figures, split="simmc2 dev", seed=SEED, **setups.signature(name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="+", choices=SYSTEMS)
    parser.add_argument("--outputs", type=Path, default=cache_folder() / "agents/outputs", metavar="FOLDER")
    parser.add_argument("--step", choices=("write", "score"), help="Do only this step.")
    parser.add_argument("--replies", type=int, default=REPLIES, help="The size of the sample. 0 takes all.")
    parser.add_argument("--tune", action="store_true", help="Use devtest, skip Enron, and record nothing.")
    given = parser.parse_args()
    split: Literal["dev", "devtest"] = "devtest" if given.tune else "dev"
    for name in given.names:
        replies = given.outputs / f"{name}{'-devtest' if given.tune else ''}.jsonl"
        sentences = given.outputs / f"{name}-enron.jsonl"
        if given.step != "score":
            write_outputs(SYSTEMS[name], conversations(split, given.replies), replies)
            if not given.tune:
                enron = [Exchange((), sentence, "") for sentence in enron_test_sentences()]
                write_outputs(SYSTEMS[name], enron, sentences)
        if given.step != "write":
            score(name, replies, sentences, split)


if __name__ == "__main__":
    main()
