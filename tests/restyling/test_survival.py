"""What no restyling may lose."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tactful.english.words import is_negation
from tactful.restyling import build_restyler
from tactful.text.edits import apply_edits

RESTYLERS = st.builds(
    build_restyler,
    st.sampled_from(["minimal", "enriched"]),
    st.integers(1, 4),
    seed=st.integers(0, 99),
    engine=st.just("edits"),
)
FRAMES = [
    "{0} the {1} for {2}",
    "Hi, could you please {0} my {1} for {2}? Thanks!",
    "Please don't {0} the {1} for {2}.",
    "I would like to know why you did not {0} a {1} for {2}.",
    "i cant {0} my {1}, its for {2}",
    "How do I {0} the {1} without {2}?",
    "Sorry, but I never asked you to {0} the {1}.\nIt is for {2}!",
]
VERBS = ["cancel", "change", "return", "block", "book", "delete", "buy", "track"]
NOUNS = ["order", "card", "subscription", "password", "refund", "mattress", "flight", "fee"]
EXACT = [
    "$1,250.50",
    "#A-17",
    "3pm",
    "{user_name}",
    "%s",
    "https://x.org/A?b=1",
    "a@b.org",
    '"The One"',
    "iPhone",
]
EXACT += ["[New York](city)", '[it]{"entity": "Thing"}', "`rm -rf`", "12 or 14"]
NAMES = ["Maria", "Bank of Ireland", "Friday", "two people"]
PIECES = st.sampled_from(
    "please thanks I you the a not no can't is my to and card cancel options Paris 5 {x} ** ( ) , . ? ! - : "
    "🙂 US hi teh".split()
)
JUMBLES = st.lists(st.tuples(PIECES, st.sampled_from([" ", " ", " ", "", "\n", "  "])), max_size=9)


def negations(text):
    return sum(map(is_negation, re.findall(r"[\w']+", text.lower())))


@settings(max_examples=120)
@given(RESTYLERS, *map(st.sampled_from, (FRAMES, VERBS, NOUNS, EXACT + NAMES)))
def test_the_intent_the_negation_and_the_entity_survive(restyler, frame, verb, noun, entity):
    text = frame.format(verb, noun, entity)
    result = restyler(text)
    assert not result.warnings
    assert result.edits or restyler.style == "enriched"
    assert {verb, noun} <= set(re.findall(r"\w+", result.rewrite.lower()))
    assert negations(result.rewrite) == negations(text)
    assert entity in result.rewrite if entity in EXACT else entity.lower() in result.rewrite.lower()


@settings(max_examples=200)
@given(RESTYLERS, JUMBLES)
def test_any_jumble_gives_edits_that_make_the_rewrite(restyler, pieces):
    assert_sound_edits(restyler, "".join(piece + gap for piece, gap in pieces))


@settings(max_examples=15)
@given(JUMBLES)
def test_the_reworder_takes_any_jumble(pieces):
    assert_sound_edits(build_restyler("enriched"), "".join(piece + gap for piece, gap in pieces))


def assert_sound_edits(restyler, text):
    result = restyler(text)
    assert apply_edits(text, result.edits) == result.rewrite
    assert all(edit.reason for edit in result.edits)
    assert bool(result.rewrite.strip()) == bool(text.strip())
    assert [result.rewrite.count(kept) for kept in ("5", "{x}")] == [text.count("5"), text.count("{x}")]
