import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.strategies.catalogue import catalogue, expand
from tactful.strategies.openings import openings
from tactful.strategies.view import View
from tactful.text.message import Message

RULES = [rule for strategy in catalogue().values() for rule in strategy.rules]
OPENINGS = {rule: tuple(openings(f"(?:{expand(rule.match)}) ")) for rule in RULES}
EXAMPLES = [text for s in catalogue().values() for text in (*s.examples, *s.counter_examples)]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("(?:could|would) you ", {"could ", "would "}),
        ("(?:so )?sorry ", {"so ", "sorry "}),
        ("apologi[sz]es? ", {"apologise ", "apologises ", "apologize ", "apologizes "}),
        ("um+ ", {"um"}),
        ("(?:very )*good ", {"very ", "good "}),
        ("(?<!to )do ", {"do "}),
        (r"f\w*ing ", {"f", "fing "}),
        (r"\w+ ", {""}),
        ("[^a]b|c ", {"", "c "}),
        ("(?i)hi ", {""}),
    ],
)
def test_openings(pattern, expected):
    assert openings(pattern) == expected


def check_no_match_is_lost(text):
    view = View(Message.parse(text))
    for rule, starts in OPENINGS.items():
        spaces = [space for space in view.spaces if view.text.startswith(starts, space + 1)]
        assert list(view.matches(rule, spaces)) == list(view.matches(rule))


def test_no_match_is_lost_in_the_catalogues_examples():
    check_no_match_is_lost("\n\n".join(EXAMPLES))


@given(st.lists(st.sampled_from(" ".join(EXAMPLES).split()), max_size=20))
def test_no_match_is_lost_among_shuffled_words(words):
    check_no_match_is_lost(" ".join(words))


patterns = st.recursive(
    st.sampled_from(["a", "b", "ab?", " ", "[ab]", "[^a]", "[a-b]", ".", r"\w", r"\b", "(?=a)", "(?<!b)"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["", "|"]), inner).map("".join)
        | st.tuples(inner, st.sampled_from(["", "?", "*", "+", "{0,2}", "{2}", "*?"])).map(
            "(?:{0[0]}){0[1]}".format
        )
    ),
    max_leaves=8,
)


@given(patterns)
def test_every_match_of_any_pattern_begins_with_an_opening(pattern):
    starts = tuple(openings(pattern))
    texts = map("".join, product("ab ", repeat=4))
    assert all(text.startswith(starts) for text in texts if re.match(pattern, text))
