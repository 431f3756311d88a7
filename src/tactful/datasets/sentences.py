"""Openly licensed corpora as sentences, each known by a hash.

Labels of real sentences are stored under that hash, so that no corpus text is in the project.
The splitting and cleaning here must therefore not change, and are apart from `text/` on purpose.
"""

import hashlib
import html
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from tactful.datasets.messages import messages
from tactful.datasets.parsing import read_lines, read_table

_BREAK = re.compile(r"(?<=[.!?])\s+|\n+")
_NOT_PROSE = re.compile(r"```.*?(?:```|\Z)|^\s*>[^\n]*|<!--.*?-->", re.DOTALL | re.MULTILINE)
_GPL_ROWS = 2600  # ATUC's first rows come from a project under the GPL.


class Comment(NamedTuple):
    text: str
    issue: int
    uncivil: bool


def key_of(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:12]


def issue_comments() -> list[Comment]:
    """Those of an even issue are the test set, and are never trained on."""
    return [
        Comment(row["comment_body"], int(row["issue_id"]), row["tbdf"] not in ("None", ""))
        for row in read_table("github-incivility", "annotated_comment_level.csv")
    ]


def reddit_comments() -> list[tuple[str, set[str]]]:
    """GoEmotions' training part: each comment, and the emotions that people saw in it."""
    names = read_lines("goemotions", "labels.txt")
    rows = (line.split("\t") for line in read_lines("goemotions", "train.tsv"))
    return [(text, {names[int(n)] for n in labels.split(",")}) for text, labels, _ in rows]


def split_sentences(text: str) -> list[str]:
    parts = (" ".join(part.split()) for part in _BREAK.split(_NOT_PROSE.sub("\n", html.unescape(text))))
    return [part for part in parts if part]


@cache
def sentences(corpus: str) -> list[str]:
    return list(dict.fromkeys(part for text in _TEXTS[corpus]() for part in split_sentences(text)))


def whole_texts(corpus: str) -> list[str]:
    return list(dict.fromkeys(" ".join(split_sentences(text)) for text in _TEXTS[corpus]()))


@cache
def sentences_by_key() -> dict[str, str]:
    """Whole short messages count too, since some labels are of two sentences together."""
    whole = (" ".join(text.split()) for corpus in ("reddit", "reviews") for text in _TEXTS[corpus]())
    return {key_of(text): text for text in (*whole, *(s for corpus in _TEXTS for s in sentences(corpus)))}


_TEXTS: dict[str, Callable[[], Iterable[str]]] = {
    "issues": lambda: (comment.text for comment in issue_comments() if comment.issue % 2),
    "reddit": lambda: (text for text, _ in reddit_comments()),
    "news-comments": lambda: (row["comment_text"] for row in read_table("toxic-spans", "comments.csv")),
    "reviews": lambda: (r["uncivil_comment"] for r in read_table("atuc", "uncivil_to_civil.csv")[_GPL_ROWS:]),
    **{
        corpus: partial(messages, corpus)
        for corpus in (
            "stanford", "formality", "emobank", "talk-pages", "enron-polite", "enron-blunt", "coffee-agent",
            "sgd-agent", "sgd-customer", "banking77", "clinc150", "hint3", "convai2017", "convabuse",
        )
    },
}  # fmt: skip
CORPORA = tuple(_TEXTS)
