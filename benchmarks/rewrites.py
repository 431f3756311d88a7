"""The rewriter on real messages: what it preserves, what an outside scorer says, and its speed."""

import argparse
import re
import statistics
import subprocess
import sys
import time
from collections import Counter

import numpy as np

import tactful
from benchmarks.bleu import character_bleu
from benchmarks.outside_scorer import OutsideScorer
from benchmarks.parallel import rewrite_all
from benchmarks.record import record
from benchmarks.samples import blunt_email, real_messages
from tactful.datasets import rated
from tactful.datasets.messages import enron_test_sentences, messages
from tactful.datasets.parsing import detokenise, read_json, sentence_case
from tactful.text.message import Message

SEED = 0
# These patterns owe nothing to the rewriter's own checks.
NUMBER = re.compile(r"\d+")
NEGATION = re.compile(r"\b(?:not|no|never|none|nothing|nobody|cannot|without)\b|n['’]t\b", re.I)
THANKS = re.compile(r"\bthank", re.I)
COMMAND = re.compile(
    r"(?:add|ask|book|call|cancel|change|check|come|create|delete|email|find|fix|forward|get|give|keep|look|make|move"
    r"|order|pay|print|put|read|remind|remove|review|schedule|send|set|show|take|tell|transfer|turn"
    r"|update|use) ",
    re.I,
)


def preservation() -> dict:
    texts, figures = real_messages(1000, SEED), {}
    for level in ("direct", "polite", "very-polite"):
        faults: Counter[str] = Counter()
        results = rewrite_all(texts, level)
        for result in results:
            text, rewrite = result.text, result.rewrite
            rebuilt = text
            for edit in reversed(result.edits):
                rebuilt = rebuilt[: edit.start] + edit.replacement + rebuilt[edit.end :]
            faults["edits do not rebuild"] += rebuilt != rewrite
            faults["protected span lost"] += any(
                text[s.start : s.end] not in rewrite for s in Message.parse(text).protected
            )
            faults["number lost"] += NUMBER.findall(text) != NUMBER.findall(rewrite)
            faults["negation lost"] += len(NEGATION.findall(rewrite)) < len(NEGATION.findall(text))
        figures[level] = {
            "edited": sum(bool(r.edits) for r in results),
            **Counter(r.status for r in results),
            **faults,
        }
    return figures


def blunt_commands(split: str) -> list[str]:
    """Messages that open with a common verb and hold no courtesy, chosen without the detector."""
    if split == "dev":
        pool = messages("enron-polite")[:8000]
    else:
        pool = [sentence_case(detokenise(text)) for text in enron_test_sentences()]
        pool += [text for text, _ in read_json("clinc150", "data_full.json")["test"]]
    return [text for text in pool if COMMAND.match(text) and not re.search(r"please|thank|\?", text)]


def gains(scorer: OutsideScorer, texts: list[str]) -> dict:
    rewrites = [result.rewrite for result in rewrite_all(texts, "polite")]
    before, after = scorer.score(texts), scorer.score(rewrites)
    spread = scorer.score(request.text for request in rated.stanford() if request.split == "test").std()
    return {
        "messages": len(texts),
        "edited": float(np.mean([new != old for new, old in zip(rewrites, texts, strict=True)])),
        "politer": float(np.mean(after > before)),
        "gain in standard deviations of the Stanford test requests": float((after - before).mean() / spread),
        "gain in standard deviations of these messages": float((after - before).mean() / before.std()),
        "thanks added": float(
            np.mean(
                [
                    bool(THANKS.search(n)) > bool(THANKS.search(o))
                    for n, o in zip(rewrites, texts, strict=True)
                ]
            )
        ),
        "character BLEU": character_bleu(rewrites, texts),
    }


def speed() -> dict:
    texts = real_messages(200, SEED, ("stanford", "enron-polite"))
    tactful.rewrite("Load it.")
    figures = {}
    for name, function, sample in (
        ("score", tactful.score, texts[::2]),
        ("rewrite", tactful.rewrite, texts[1::2]),
    ):
        times = [_seconds(function, text) * 1000 for text in sample]
        figures[f"{name} ms"] = {"median": statistics.median(times), "95th": float(np.percentile(times, 95))}
    commands = {
        "tactful rewrite": ["-m", "tactful", "rewrite", "Send me the Q3 report by 5pm."],
        "importing its libraries alone": ["-c", "import numpy, onnxruntime, tokenizers, typer, rich.console"],
    }
    for name, arguments in commands.items():
        runs = [
            _seconds(subprocess.run, [sys.executable, *arguments], capture_output=True, check=True)
            for _ in range(7)
        ]
        figures[f"{name}, start to finish, s"] = statistics.median(runs)
    return figures


def _seconds(function, *arguments, **options) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="dev only prints")
    split = parser.parse_args().split
    scorer = OutsideScorer()
    figures = {
        "blunt commands": gains(scorer, blunt_commands(split)),
        "blunt e-mail": gains(scorer, blunt_email(split)),
    }
    if split == "dev":
        print(figures)
    else:
        record("rewrites", figures | {"preservation": preservation(), "speed": speed()}, seed=SEED)


if __name__ == "__main__":
    main()
