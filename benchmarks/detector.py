"""How far our two detectors agree with ConvoKit on the paper's 18 strategies, on talk-page comments."""

import argparse
import random
import re
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks import convokit_judge
from benchmarks.record import record
from tactful.datasets.messages import messages
from tactful.strategies.catalogue import catalogue, paper_strategies
from tactful.strategies.detector import detect, markers_of
from tactful.strategies.literal import detect_literally
from tactful.strategies.markers import Finding
from tactful.text.message import Message

SEED, SAMPLE = 0, 2500
CONTEXT = 35  # Characters shown on each side of a marker.
DETECTORS: dict[str, Callable[[Message], list[Finding]]] = {"full": detect, "literal": detect_literally}

Verdicts = Sequence[frozenset[str]]


def agreement(ours: Verdicts, theirs: Verdicts) -> dict[str, Any]:
    """F1 by message: a strategy counts once however often a message uses it."""
    pairs = list(zip(ours, theirs, strict=True))
    both = Counter(name for a, b in pairs for name in a & b)
    only_ours = Counter(name for a, b in pairs for name in a - b)
    only_theirs = Counter(name for a, b in pairs for name in b - a)
    each = {
        name: _counted(both[name], only_ours[name], only_theirs[name])
        for name in sorted(both + only_ours + only_theirs)
    }
    return {
        "micro_f1": _counted(both.total(), only_ours.total(), only_theirs.total())["f1"],
        "macro_f1": statistics.fmean(counts["f1"] for counts in each.values()),
        "strategies": each,
    }


def _counted(both: int, only_ours: int, only_theirs: int) -> dict[str, float]:
    f1 = 2 * both / (2 * both + only_ours + only_theirs)
    return {"f1": f1, "both": both, "only_tactful": only_ours, "only_convokit": only_theirs}


def _names(findings: list[Finding]) -> frozenset[str]:
    return frozenset(finding.strategy for finding in findings).intersection(paper_strategies())


def _listed_words(text: str, strategy: str) -> list[tuple[int, int]]:
    """ConvoKit gives no offsets, so this finds the words that it may have matched."""
    paper = catalogue()[strategy].paper
    pattern = rf"\b(?:{'|'.join(paper.words)})\b"
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]


def _excerpts(text: str, spans: Sequence[tuple[int, int]]) -> str:
    around = (f"{text[max(0, a - CONTEXT) : a]}«{text[a:b]}»{text[b : b + CONTEXT]}" for a, b in spans)
    return " | ".join(around) or text


def _print_disagreements(detector: str, sample: Sequence[Message], judged: Verdicts) -> None:
    lines = []
    for message, theirs in zip(sample, judged, strict=True):
        findings = DETECTORS[detector](message)
        for strategy in _names(findings) ^ theirs:
            markers = [(m.start, m.end) for m in markers_of(message, findings) if m.strategy == strategy]
            side = "only Tactful" if markers else "only ConvoKit"
            spans = markers or _listed_words(message.text, strategy)
            lines.append(f"{strategy}\t{side}\t{_excerpts(message.text, spans)}")
    print(*sorted(lines), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--disagreements", choices=DETECTORS, help="print this detector's, and record nothing"
    )
    options = parser.parse_args()

    texts = random.Random(SEED).sample(messages("talk-pages"), SAMPLE)
    sample, judged = [Message.parse(text) for text in texts], convokit_judge.strategies(texts)
    if options.disagreements:
        _print_disagreements(options.disagreements, sample, judged)
        return
    figures = {
        name: agreement([_names(find(message)) for message in sample], judged)
        for name, find in DETECTORS.items()
    }
    record("detector", figures, judge=convokit_judge.CONVOKIT, messages=SAMPLE, seed=SEED)


if __name__ == "__main__":
    main()
