import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.datasets.parsing import read_lines
from tactful.errors import TactfulError
from tactful.measure.agreement import agreement
from tactful.measure.ratings import Judgement, Reason, aggregate


def rated(item, *ratings, **more):
    return [Judgement(item, f"r{n}", rating, **more) for n, rating in enumerate(ratings)]


def on_controls(ratings, per_task=1):
    return [
        Judgement(f"c{n}", "x", rating, "formal", task=str(n // per_task)) for n, rating in enumerate(ratings)
    ]


def test_ratings_are_shifted_and_thin_items_dropped():
    result = aggregate(rated("a", 1, 4, 7, 6, Reason.CANNOT_TELL) + rated("b", 5, 5, Reason.CANNOT_TELL))
    assert [(item.item, item.mean, item.ratings) for item in result.items] == [("a", 0.5, 4)]
    assert [(item.item, item.ratings_left) for item in result.dropped_items] == [("b", 2)]
    reasons = [rating.reason for rating in result.dropped_ratings]
    assert reasons == [Reason.CANNOT_TELL, Reason.TOO_FEW, Reason.TOO_FEW, Reason.CANNOT_TELL]


@pytest.mark.parametrize(
    ("ratings", "per_task", "rejected_at"),
    [
        ([1] * 10, 1, None),  # The first ten tasks are free.
        ([1] * 11, 1, 11),
        ([1] * 30, 3, None),  # Thirty rows, but ten tasks.
        ([4] * 11, 1, 11),  # The middle of the scale is never right.
        ([5] * 6 + [3] * 5, 1, None),
        ([5] * 6 + [3] * 6, 1, 12),  # Exactly chance.
        ([1] * 11 + [7] * 40, 1, 11),  # Doing better later does not undo it.
        ([1] * 4 + [7] * 20, 1, None),
        ([Reason.CANNOT_TELL] * 12, 1, None),
    ],
)
def test_raters_are_graded_after_ten_tasks(ratings, per_task, rejected_at):
    assert aggregate(on_controls(ratings, per_task)).raters[0].rejected_at_task == rejected_at


def test_a_dropped_rater_loses_earlier_ratings_too():
    result = aggregate([*rated("a", 7, 7, 7), Judgement("a", "x", 1), *on_controls([1] * 10)])
    assert (result.items[0].mean, result.items[0].ratings) == (3, 3)
    assert {rating.reason for rating in result.dropped_ratings} == {Reason.REJECTED_RATER}


def test_one_rater_cannot_make_up_three_ratings():
    result = aggregate(rated("a", 2, 3) * 2)
    assert not result.items
    assert [rating.reason for rating in result.dropped_ratings][2:] == [Reason.REPEATED] * 2


def test_the_machine_flag_is_carried_by_majority_and_drops_nothing():
    judgements = rated("a", 5, 5, 5, machine_generated=True) + rated("b", 2, 2)
    result = aggregate([*judgements, Judgement("b", "x", 2, machine_generated=True)])
    assert [(item.machine_generated, item.machine_votes) for item in result.items] == [(True, 3), (False, 1)]


def test_controls_are_kept_but_do_not_count_towards_agreement():
    result = aggregate(rated("a", 2, 3, 4) + rated("b", 4, 5, 5) + rated("c", 1, 1, 2, control="informal"))
    assert (len(result.items), result.agreement.items) == (3, 2)
    assert all(grade.correct == grade.controls == 1 for grade in result.raters)


def test_a_control_with_two_answers_is_refused():
    with pytest.raises(TactfulError, match="both formal and informal"):
        aggregate(rated("c", 1, control="formal") + rated("c", 1, control="informal"))


@given(
    st.lists(
        st.builds(
            Judgement,
            st.sampled_from("abcd"),
            st.sampled_from("vwxyz"),
            st.sampled_from([*range(1, 8), Reason.BLANK, Reason.CANNOT_TELL]),
            st.sampled_from([None, None, None, "formal"]),
        ),
        min_size=20,
        max_size=70,
    )
)
def test_every_rating_is_kept_or_accounted_for(judgements):
    result = aggregate(judgements)
    assert result.ratings_kept + len(result.dropped_ratings) == len(judgements)
    assert len(result.items) + len(result.dropped_items) == len({each.item for each in judgements})
    assert all(-3 <= item.mean <= 3 and item.ratings >= 3 for item in result.items)


def test_icc_matches_shrout_and_fleiss():
    found = agreement([[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]])
    assert (found.icc, found.icc_low, found.icc_high) == pytest.approx((0.44, -0.88, 0.91), abs=0.005)


def test_alpha_matches_krippendorffs_example_with_missing_ratings():
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    assert agreement([list(map(int, unit)) for unit in units]).alpha == pytest.approx(0.849, abs=0.0005)


@pytest.mark.parametrize("ratings", [[], [[1, 2, 3]], [[2, 2, 2], [2, 2, 2]], [[1, 2, 3], [3, 2, 1]]])
def test_agreement_is_undefined_unless_items_differ(ratings):
    assert agreement(ratings) is None


@pytest.mark.needs_data
@pytest.mark.parametrize(
    ("genre", "icc"), [("answers", 0.78), ("email", 0.81), ("blog", 0.58), ("news", 0.39)]
)
def test_the_published_ratings_give_the_published_means_and_known_agreement(genre, icc):
    rows = [line.split("\t") for line in read_lines("pavlick-tetreault-2016", genre, "latin-1")]
    shifted = {row[2]: [float(rating) + 4 for rating in row[1].split(",")] for row in rows if row[1]}
    result = aggregate([judgement for item, own in shifted.items() for judgement in rated(item, *own)])
    means = [float(row[0]) for row in rows if row[1].count(",") >= 2]
    assert [item.mean for item in result.items] == pytest.approx(means)
    assert result.agreement.icc == pytest.approx(icc, abs=0.005)
