"""What `tactful check` finds in harsh lines and labelled replies, its false alarms, and its speed.

Every source is halved. The thresholds were tuned on the `dev` halves, and nothing on the `test` ones.
"""

import csv
import json
import random
import statistics
import sys
import time
import zlib
from collections import defaultdict
from importlib import metadata
from pathlib import Path

import polib

import tactful
from benchmarks.record import record
from tactful.checking.documents import Document, check_document
from tactful.checking.markup import sentence_spans
from tactful.checking.settings import Settings
from tactful.datasets.simmc import exchanges

DATA = Path(__file__).with_name("data")
CATALOGUES = Path("/usr/share/locale/de/LC_MESSAGES")  # Their source strings are English.
SHORTEST_README, SAMPLE = 1500, 600
RULES = {
    "rude": {"rude", "blunt"},
    "curt": {"rude", "blunt", "politeness"},
    "casual": {"formality"},
    "stiff": {"formality"},
    "gushing": {"politeness"},
    "apologies": {"max-apologies"},
    "emoji": {"max-emoji"},
    "phrase": {"forbid", "prefer"},
    "promise": {"promises"},
    "admission": {"admissions"},
    "fit": {"fit"},
}


def is_in(half: str, name: str) -> bool:
    return ("test", "dev")[zlib.crc32(name.encode()) % 2] == half


def sample(texts: list[str]) -> list[str]:
    return random.Random(0).sample(sorted(set(texts)), min(SAMPLE, len(set(texts))))


def readme_sentences(half: str) -> list[str]:
    found = []
    for package in metadata.distributions():
        name, text = package.metadata["Name"], package.metadata.get("Description") or ""
        is_markdown = "markdown" in package.metadata.get("Description-Content-Type", "")
        if is_in(half, name) and name != "tactful" and len(text) > SHORTEST_README:
            for passage in Document(text[:10_000], "markdown" if is_markdown else "rst", Settings()).passages:
                found += [passage.text[start:end] for start, end in sentence_spans(passage.text)]
    return sample([" ".join(text.split()) for text in found if text.endswith((".", "!", "?"))])


def interface_strings(half: str) -> list[str]:
    files = (
        file for file in CATALOGUES.glob("*.mo") if is_in(half, file.stem) and not file.stem.startswith("iso")
    )
    strings = (entry.msgid.strip() for file in files for entry in polib.mofile(str(file)))
    return sample([text for text in strings if text.endswith((".", "!", "?")) and "\n" not in text])


def agents_replies(half: str) -> list[str]:
    return sample([each.reply for each in exchanges("simmc2", "dev" if half == "dev" else "devtest")])


def harsh_lines(half: str) -> list[str]:
    return [line for line in (DATA / "blunt_email.txt").read_text("utf-8").splitlines() if is_in(half, line)]


def labelled(half: str) -> list[dict[str, str]]:
    with (DATA / f"replies_{half}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def flagged(texts: list[str], format: str) -> list[int]:
    documents = (json.dumps(text) if format == "json" else text for text in texts)
    return [sum(bool(check_document(text, format, Settings())) for text in documents), len(texts)]


def verdicts(half: str) -> dict[str, object]:
    """Under the support style. A breach counts as found only if the right rule finds it."""
    found, seconds = defaultdict(list), []
    tactful.check("This loads the encoder.")
    for row in labelled(half):
        start = time.perf_counter()
        verdict = tactful.check(row["reply"], prompt=row["prompt"] or None, style="support")
        seconds.append(time.perf_counter() - start)
        rules = {finding.rule for finding in verdict.findings}
        found[row["label"]].append(bool(rules & RULES.get(row["label"], rules)))
    counts = {label: [sum(each), len(each)] for label, each in found.items()}
    return {"flagged": counts, "median_ms": 1000 * statistics.median(seconds)}


def figures(half: str) -> dict[str, object]:
    """Each pair is how many were flagged, and of how many."""
    harsh, replies = harsh_lines(half), agents_replies(half)
    return {
        "replies": verdicts(half),
        "harsh_lines": {"as_templates": flagged(harsh, "json"), "as_a_manual": flagged(harsh, "text")},
        "false_alarms": {
            "readme_sentences": flagged(readme_sentences(half), "markdown"),
            "interface_strings": flagged(interface_strings(half), "json"),
            "agents_replies": flagged(replies, "json"),
            "agents_replies_in_support_style": [
                sum(bool(tactful.check(text, style="support").findings) for text in replies),
                len(replies),
            ],
        },
    }


if __name__ == "__main__":
    if sys.argv[1:] == ["dev"]:
        print(json.dumps(figures("dev")))
    else:
        record("check", figures("test"))
