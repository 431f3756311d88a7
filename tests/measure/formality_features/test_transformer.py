import pytest

from tactful.errors import TactfulError
from tactful.measure.formality_features.groups import GROUPS, group_of
from tactful.measure.formality_features.parsing import parse_messages

pytestmark = pytest.mark.needs_module("spacy", "en_core_web_sm", "textblob", "wordfreq", "sklearn", "gensim")

FORMAL = [f"The {thing} was approved by the Committee." for thing in ("budget", "report", "plan", "motion")]
CASUAL = [f"lol i don't like that {thing}!!" for thing in ("guy", "song", "stuff", "movie")]
TEXTS = FORMAL + CASUAL


@pytest.fixture
def transformer():
    from tactful.measure.formality_features.transformer import FormalityFeatures

    return FormalityFeatures()


def test_has_a_named_column_for_each_feature_of_every_group(transformer):
    matrix = transformer.fit_transform(TEXTS)
    names = transformer.get_feature_names_out().tolist()
    assert matrix.shape == (8, len(names))
    assert set(map(group_of, names)) == set(GROUPS)
    assert len(GROUPS) == 11
    assert matrix[:, names.index("punctuation:!")].toarray().ravel().tolist() == [0] * 4 + [2] * 4
    assert "ngram:lol" in names
    assert "ngram:budget" not in names


def test_strings_and_parses_give_the_same_rows(transformer):
    mixed = [*parse_messages(FORMAL), *CASUAL]
    assert (transformer.fit_transform(TEXTS) != transformer.transform(mixed)).nnz == 0
    assert transformer.transform([""]).nnz == 0
    assert transformer.transform([]).shape[0] == 0


def test_a_clone_keeps_the_parameters_and_forgets_the_fit(transformer):
    from sklearn.base import clone
    from sklearn.exceptions import NotFittedError

    transformer.set_params(groups=["casing"], lexicon={"lol": 0.0}).fit(TEXTS)
    assert set(map(group_of, transformer.get_feature_names_out())) == {"casing"}
    assert clone(transformer).get_params() == transformer.get_params()
    with pytest.raises(NotFittedError):
        clone(transformer).transform(TEXTS)


def test_a_grid_search_over_a_pipeline_finds_the_telling_group(transformer):
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import Pipeline

    pipeline = Pipeline([("features", transformer), ("classifier", LogisticRegression())])
    search = GridSearchCV(pipeline, {"features__groups": [["entity"], ["punctuation"]]}, cv=2)
    search.fit([text.replace("Committee", "board") for text in TEXTS], [1] * 4 + [0] * 4)
    assert search.best_params_ == {"features__groups": ["punctuation"]}
    assert search.predict(["no way!!", "It is agreed."]).tolist() == [0, 1]


@pytest.mark.parametrize("groups", [[], ["colour"], "casing"])
def test_refuses_unknown_groups(transformer, groups):
    with pytest.raises(TactfulError, match="Give a list from: casing"):
        transformer.set_params(groups=groups).fit(TEXTS)


@pytest.mark.parametrize(
    ("given", "cause"), [("one", "list of messages"), ([None], "be text"), ([], "No feature")]
)
def test_refuses_what_is_not_a_list_of_messages(transformer, given, cause):
    with pytest.raises(TactfulError, match=cause):
        transformer.fit(given)
