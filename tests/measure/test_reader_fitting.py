import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.errors import TactfulError
from tactful.measure.analysis import Analysis
from tactful.measure.rating_scale import RatingScale
from tactful.measure.reader_files import load_reader
from tactful.measure.reader_fitting import Evidence, Rating, fit_least_squares, fit_offsets, fit_reader
from tactful.measure.reader_prior import Prior

PLAIN, THANKS = Evidence(frozenset()), Evidence(frozenset({"Gratitude"}))
PRIOR = Prior(noise=1.0, intercept=0.25, strategies={}, typical_strategy=0.1)
scores = st.floats(-3, 3)
evidence = st.builds(Evidence, st.frozensets(st.sampled_from(["Please", "Gratitude", "Insult"])), scores)


def test_shrinkage_follows_the_textbook_formula():
    # Four ratings against noise / variance = 4 imagined ones: half way.
    reader = fit_offsets([Evidence(frozenset(), base_score=1.0)] * 4, [2.0] * 4, PRIOR)
    assert (reader.intercept, reader.weights, reader.linear) == (pytest.approx(0.5), {}, False)


def test_many_ratings_outweigh_the_prior():
    reader = fit_offsets([PLAIN, THANKS] * 2000, [-0.5, 1.0] * 2000)
    assert reader.intercept == pytest.approx(-0.5, abs=0.01)
    assert reader.weights == {"Gratitude": pytest.approx(1.5, abs=0.02)}


@given(st.lists(st.tuples(evidence, scores), min_size=1))
def test_a_fit_is_never_further_from_its_ratings_than_the_base(pairs):
    reader = fit_offsets([message for message, _ in pairs], [rating for _, rating in pairs])
    before = sum((message.base_score - rating) ** 2 for message, rating in pairs)
    after = sum((reader.perceive(m.strategies, m.base_score) - rating) ** 2 for m, rating in pairs)
    assert after <= before + 1e-9


def test_the_papers_fit_needs_more_than_15_sightings():
    average = load_reader("average")
    rare, common = (
        fit_least_squares([PLAIN] * 9 + [THANKS] * count, [0.0] * 9 + [2.0] * count, average)
        for count in (15, 16)
    )
    assert rare.weights == average.weights
    assert rare.intercept == pytest.approx(15 * (2 - average.weight("Gratitude")) / 24)
    assert common.weights == pytest.approx({**average.weights, "Gratitude": 2.0})
    assert common.intercept == pytest.approx(0)


def test_a_harsh_rater_gets_lower_scores_for_new_messages():
    texts = [f"The parcel left depot {number} today." for number in range(20)]
    reader = fit_reader([Rating(text, max(-3, Analysis.of(text).politeness - 1)) for text in texts])
    assert -1 < reader.perceive(set(), encoder_score=0) < -0.7


def test_bad_ratings_and_methods_are_refused():
    for value in (3.5, math.nan):
        with pytest.raises(TactfulError, match="from -3 to 3"):
            Rating("Hello.", value)
    with pytest.raises(TactfulError, match="no ratings"):
        fit_reader([])
    with pytest.raises(TactfulError, match="shrunk or paper"):
        fit_reader([Rating("Hello.", 1)], method="ridge")


@pytest.mark.parametrize(
    ("scale", "rating", "politeness"),
    [
        ("1..7", 5, 1),
        ("1-25", 13, 0),
        ("-3..3", -2, -2),
        ("0 to 0.5", 0.5, 3),
        ("5..1", 2, 1.5),
        ("-5--1", -5, -3),
    ],
)
def test_scales_map_to_politeness(scale, rating, politeness):
    assert RatingScale.parse(scale).politeness(rating) == pytest.approx(politeness)


@pytest.mark.parametrize("scale", ["7", "3..3", "low..high", "1..nan", "1...7", ""])
def test_a_bad_scale_is_refused(scale):
    with pytest.raises(TactfulError, match="not a scale"):
        RatingScale.parse(scale)


@pytest.mark.parametrize("ratings", [[1, 5], [1, 7], [0, 3], [-2, 2], [-3, 1], [-4, 3]])
def test_a_doubtful_scale_is_not_guessed(ratings):
    with pytest.raises(TactfulError, match="--scale"):
        RatingScale.evident_from(ratings)
