"""Seeded samples of messages for the rewriting benchmarks."""

import random
from pathlib import Path

from tactful.datasets.messages import messages

CORPORA = (
    "talk-pages",
    "stanford",
    "enron-polite",
    "banking77",
    "clinc150",
    "coffee-agent",
    "sgd-customer",
    "convabuse",
)


def real_messages(
    count: int, seed: int, corpora: tuple[str, ...] = CORPORA, longest: int = 1500
) -> list[str]:
    """An equal share from each corpus."""
    rng = random.Random(seed)
    pools = [[text for text in messages(corpus) if len(text) <= longest] for corpus in corpora]
    return [text for pool in pools for text in rng.sample(pool, count // len(corpora))]


def blunt_email(split: str) -> list[str]:
    """Model-written. The rules were developed on the odd lines, and the even ones are the test."""
    lines = (
        Path(__file__).with_name("data").joinpath("blunt_email.txt").read_text(encoding="utf-8").splitlines()
    )
    return lines[split == "test" :: 2]
