import pickle
from importlib import import_module

import numpy as np
import pytest

import tactful

pytestmark = pytest.mark.needs_module("sklearn", "pandas", "polars")
TEXTS = ["Send me the report.", "Hi, could you check this? Thanks!", None]


@pytest.mark.parametrize("options", [{}, {"reader": "generous"}, {"only": "strategies"}])
def test_the_numbers_are_those_of_score(options):
    features = tactful.ToneFeatures(**options)
    matrix, score = features.fit_transform(iter(TEXTS)), tactful.score(TEXTS[1], **options)
    row = dict(zip(features.get_feature_names_out(), matrix[1], strict=True))
    assert (row.get("politeness"), row.get("formality")) == (score.politeness, score.formality)
    assert row.get("rubric_emotion") == (score.rubric and score.rubric.emotion)
    assert {name for name in row if name[0].isupper() and row[name]} == set(score.strategies)
    assert np.isnan(matrix[2]).all() and features.transform([]).shape == (0, len(row))


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_valid_tag_types",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_get_params_invariance",
        "check_set_params",
        "check_mixin_order",
    ],
)
def test_the_estimator_checks_that_need_no_numeric_input(check):
    from sklearn.utils import estimator_checks

    getattr(estimator_checks, check)("ToneFeatures", tactful.ToneFeatures())


@pytest.mark.parametrize("column", ["body", ["body"]])
def test_in_a_column_transformer_with_frames_out(column):
    import pandas as pd
    import polars as pl
    from sklearn.compose import make_column_transformer

    table = pd.DataFrame({"body": TEXTS, "age": [1, 2, 3]}, index=[9, 4, 5])
    step = make_column_transformer((tactful.ToneFeatures(), column), verbose_feature_names_out=False)
    frame = pickle.loads(pickle.dumps(step.set_output(transform="pandas").fit(table))).transform(table)
    assert frame.loc[4, "politeness"] == tactful.score(TEXTS[1]).politeness
    other = step.set_output(transform="polars").fit_transform(pl.DataFrame({"body": TEXTS}))
    assert other.columns == list(frame.columns) and other["Greeting"][1] == 1


@pytest.mark.parametrize(
    ("options", "given"), [({}, "Hi"), ({}, np.array([["a", "b"]])), ({"only": "tone"}, TEXTS)]
)
def test_fit_refuses_bad_input(options, given):
    with pytest.raises(tactful.TactfulError):
        tactful.ToneFeatures(**options).fit(given)


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("integrations.sklearn_transformer", "ToneFeatures"),
        ("measure.formality_features.transformer", "FormalityFeatures"),
        ("measure.formality_features.groups", "WordKnowledge"),
        ("measure.formality_features.vectors", "WordVectors"),
    ],
)
def test_the_classes_that_a_saved_pipeline_names_have_not_moved(module, name):
    assert isinstance(getattr(import_module(f"tactful.{module}"), name), type)
