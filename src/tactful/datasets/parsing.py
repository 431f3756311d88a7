"""Reading the corpora's own files, and undoing their tokenisation."""

import csv
import json
import re
from typing import Any

from tactful.datasets.registry import locate

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_REJOINS = [
    (re.compile(pattern, re.IGNORECASE), joined)
    for pattern, joined in [
        (r'" ([^"]*) "', r'"\1"'),
        (r"`` ?| ?''", '"'),
        (r"(?<!\S)` ", "'"),
        (r" (n't|'(?:s|m|d|ll|re|ve))\b", r"\1"),
        (r"\b(gon|wan) (na)\b|\b(got) (ta)\b", r"\1\2\3\4"),
        (r"\b(do|did|does|is|ca|wo|was) (nt)\b", r"\1\2"),
        (r" ([.,;:!?%)\]]+)(?=[\s\"']|$)", r"\1"),
        (r"([(\[$#]) ", r"\1"),
        (r"(?<=s) '(?= )", "'"),
    ]
]


def read_table(source: str, file: str, delimiter: str = ",") -> list[dict[str, str]]:
    with locate(source, file).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=delimiter))


def read_lines(source: str, file: str, encoding: str = "utf-8") -> list[str]:
    text = locate(source, file).read_bytes().decode(encoding, errors="replace")
    return [line.rstrip("\r") for line in text.rstrip("\n").split("\n")]


def read_json(source: str, file: str) -> Any:
    return json.loads(locate(source, file).read_bytes())


def detokenise(text: str) -> str:
    """Write tokenised text as a person would have typed it."""
    for code, bracket in _BRACKETS.items():
        text = text.replace(code, bracket)
    for pattern, joined in _REJOINS:
        text = pattern.sub(joined, text)
    return text.strip()


def sentence_case(text: str) -> str:
    """Give lower-cased text its first capital and its "I"."""
    text = re.sub(r"\bi\b(?!\.e)", "I", text)
    return text[:1].upper() + text[1:]
