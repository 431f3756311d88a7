"""What no rewrite may do, whatever the message and the options."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tactful
from tactful.measure.analysis import Analysis
from tactful.text.message import Message

DATA = Path(__file__).parent.parent / "data"
EXAMPLES = [json.loads(line) for line in (DATA / "messages.jsonl").read_text(encoding="utf-8").splitlines()]
MODES = [
    {"to": "direct"},
    {"to": "neutral"},
    {"to": "polite"},
    {"to": "very-polite"},
    {"to": -1},
    {"formality": "formal"},
    {"formality": "casual", "to": "polite"},
    {"channel": "english-chinese"},
    {"sender": "generous", "receiver": "hard-to-charm"},
    {"preset": "paper", "channel": "english-chinese"},
]
OPENINGS = [
    "",
    "",
    "Hi, ",
    "@mika ",
    "- ",
    "🎉 ",
    "Sorry to bother you, but ",
    "So ",
    "Um, ",
    "If it rains, ",
    "**",
]
FRAMES = [
    "",
    "",
    "please ",
    "could you ",
    "you need to ",
    "don't ",
    "never ",
    "you must not ",
    "why did you ",
    "damn it, ",
]
VERBS = ["send", "SEND", "fix", "book", "call"]
OBJECTS = [
    "{city}", "`a  b`", "555-0163", "v3.11.7", "https://example.com/a?b=1", "src/tax.py", '"Thanks, idiot."',
    "Ann Lee", "the damn report", "it\nagain", "a fucking apple", "%(day)s", "<b>this</b>", "no more than $5",
]  # fmt: skip
ENDINGS = [". ", "? ", "!!! ", "\n", "\r\n\r\n", ", please. ", ", idiot. ", ". Thanks! ", ":\n> Hi!\n", ""]
sentences = st.tuples(*map(st.sampled_from, (OPENINGS, FRAMES, VERBS, [" "], OBJECTS, ENDINGS))).map("".join)
composed = st.lists(sentences, min_size=1, max_size=3).map("".join)


def check(result):
    text, rewrite = result.text, result.rewrite
    rebuilt = text
    for edit in reversed(result.edits):
        rebuilt = rebuilt[: edit.start] + edit.replacement + rebuilt[edit.end :]
        assert edit.reason
    assert rebuilt == rewrite
    assert all(first.end <= second.start for first, second in pairwise(result.edits))
    for span in Message.parse(text).protected:
        assert not any(edit.start < span.end and span.start < edit.end for edit in result.edits)
    assert re.findall(r"\d+", rewrite) == re.findall(r"\d+", text)
    assert result.status != "unchanged" or rewrite == text


def negations(text):
    text = re.sub("no worries if not", "", text, flags=re.I)  # A courtesy, which denies nothing.
    return len(re.findall(r"\b(?:not|no|never|cannot)\b|n't", text, re.I))


@settings(max_examples=300)
@given(composed, st.sampled_from(MODES))
def test_composed_messages(text, options):
    result = tactful.rewrite(text, engine="edits", **options)
    check(result)
    if "preset" not in options:
        assert negations(result.rewrite) == negations(text)
        assert result.rewrite.count("\n") >= text.count("\n")


@settings(max_examples=150)
@given(
    st.text(max_size=30)
    | st.lists(st.sampled_from([*OPENINGS, *FRAMES, *VERBS, *ENDINGS]), max_size=7).map("".join),
    st.sampled_from(MODES),
)
def test_noise(text, options):
    check(tactful.rewrite(text, engine="edits", **options))


@pytest.mark.parametrize(
    "text",
    [
        "@mika you screwed up `a  b` in v3.11.7 again.\r\n\r\nCall 555-0163.",
        "🎉 Wow, great job losing {city}.\n> Hi!\n",
    ],
)
def test_the_default_engine_keeps_the_invariants_too(text):
    result = tactful.rewrite(text)
    check(result)
    assert result.edits or not result.ready


@pytest.mark.parametrize("to", ["direct", "neutral", "polite", "very-polite"])
def test_the_examples_keep_their_content(to):
    for example in EXAMPLES:
        result = tactful.rewrite(example["text"], to, engine="edits")
        check(result)
        assert [term for term in example["keep"] if term not in result.rewrite] == []


def rewrites_of(text):
    rewrites = {to: tactful.rewrite(text, to, engine="edits") for to in ("direct", "polite")}
    lines = [f"  {to}: {json.dumps(r.rewrite, ensure_ascii=False)}" for to, r in rewrites.items() if r.edits]
    return "\n".join([json.dumps(text, ensure_ascii=False), *lines]) + "\n"


def after_rounding(text, monkeypatch):
    """Another processor may round a score across a target, which adds or drops a thanks."""
    exact = Analysis.politeness.fget
    for error in (-0.02, 0.02):
        with monkeypatch.context() as patch:
            patch.setattr(Analysis, "politeness", property(lambda self, error=error: exact(self) + error))
            rewrites = rewrites_of(text)
        yield rewrites


def test_the_examples_match_their_snapshot(monkeypatch):
    """After a deliberate change, delete the snapshot, run this, and read the diff."""
    texts, snapshot = [example["text"] for example in EXAMPLES], DATA / "rewrites.txt"
    if not snapshot.exists():
        snapshot.write_text("".join(map(rewrites_of, texts)), encoding="utf-8")
        pytest.fail("Wrote a new snapshot. Read it, then run again.")
    entries = re.split(r'(?m)^(?=")', snapshot.read_text(encoding="utf-8"))[1:]
    for text, saved in zip(texts, entries, strict=True):
        now = rewrites_of(text)
        assert now == saved or saved in after_rounding(text, monkeypatch), now
