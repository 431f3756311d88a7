import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tactful.errors import TactfulError
from tactful.measure.formality_features.groups import WordKnowledge
from tactful.measure.formality_features.vectors import WordVectors
from tactful.papers.formality_regression.model import FeatureModel, Regression

pytestmark = pytest.mark.needs_module("spacy", "en_core_web_sm", "textblob", "wordfreq")

# Each feature's weight, mean and ceiling.
FEATURES = {
    "punctuation:!": (-1.0, 0.25, 2.0),
    "ngram:lol": (-2.0, 0.0, 1.0),
    "lexical:formality score": (1.0, 0.5, 1.0),
    "word2vec:000": (0.5, 0.0, 1.0),
    "constituency:depth": (0.0, 1.0, 1.0),
    "subjectivity:positive": (0.125, 0.0, 1.0),
}
MODEL = FeatureModel(
    list(FEATURES),
    Regression(*np.array(list(FEATURES.values())).T, intercept=0.5, lowest=-3.0, highest=3.0),
    WordKnowledge({"hereby": 1.0}, WordVectors(["hereby"], np.ones((1, 1), np.float32))),
    {},
)


@pytest.fixture
def folder(tmp_path):
    MODEL.save(tmp_path / "model")
    return tmp_path / "model"


def test_contributions_are_measured_from_the_average_message(folder):
    parts = {name: value for name, value in FeatureModel.load(folder).explain("hereby!").items() if value}
    assert parts == {"punctuation": -0.75, "lexical": 0.5, "word2vec": 0.5, "intercept": 0.5}


def test_a_feature_stops_at_its_ceiling_and_a_prediction_at_the_scale():
    assert MODEL.explain("no" + "!" * 50)["punctuation"] == -1.75
    assert sum(MODEL.explain("lol!!").values()) < -3 == MODEL.predict("lol!!")


def test_a_message_is_the_weighted_mean_of_its_sentences():
    expected = (MODEL.predict("Lol!") + 3 * MODEL.predict("We hereby resign.")) / 4
    assert MODEL.predict("Lol! We hereby resign.") == pytest.approx(expected)


@pytest.mark.parametrize("text", ["", " \n\t"])
def test_an_empty_message_gets_the_intercept(text):
    assert MODEL.predict(text) == 0.5


@given(
    st.text() | st.lists(st.sampled_from(["lol", "!", ". ", " was ", "sent", "\n", "> ", "'s"])).map("".join)
)
@example("half a pair \ud83d")
@example("(" * 3000)
def test_contributions_sum_to_the_prediction(text):
    total = sum(MODEL.explain(text).values())
    assert math.isfinite(total)
    assert MODEL.predict(text) == min(3, max(-3, total))


def test_refuses_a_message_over_the_limit():
    with pytest.raises(TactfulError, match="over the limit"):
        MODEL.predict("a" * 100_001)


def test_threads_agree_with_one_thread(folder):
    texts = [f"lol, {n} good things{'!' * (n % 3)} We hereby agree." for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(FeatureModel.load(folder).explain, texts)) == list(map(MODEL.explain, texts))


def test_saving_again_replaces_the_model_and_nothing_else(folder):
    (folder / "notes.txt").write_text("mine")
    replace(MODEL, knowledge=WordKnowledge()).save(folder)
    assert sorted(file.suffix for file in folder.iterdir()) == [".json", ".npz", ".txt"]
    assert FeatureModel.load(folder).explain("hereby")["word2vec"] == 0


def test_a_failed_save_leaves_the_old_model(folder):
    with pytest.raises(TypeError):
        replace(MODEL, knowledge=WordKnowledge(), training={"not JSON": object()}).save(folder)
    assert FeatureModel.load(folder).explain("hereby") == MODEL.explain("hereby")


def test_does_not_overwrite_another_programs_model(tmp_path):
    (tmp_path / "model.json").write_text("{}")
    with pytest.raises(TactfulError, match="name another folder"):
        MODEL.save(tmp_path)
    assert (tmp_path / "model.json").read_text() == "{}"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "Upgrade Tactful"),
        ({"kind": "reader"}, "not a formality-features file"),
        ({"intercept": math.nan}, "'intercept' must be a finite number"),
        ({"intercept": "1"}, "'intercept' must be a finite number"),
        ({"lowest": 9}, "above 'highest'"),
        ({"arrays": "../other.npz"}, "must name an archive"),
        ({"arrays": f"arrays-{'0' * 16}.npz"}, "No such file"),
    ],
)
def test_refuses_a_damaged_manifest(folder, change, cause):
    manifest = folder / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(TactfulError, match=cause):
        FeatureModel.load(folder)


def test_refuses_a_cut_archive(folder):
    (archive,) = folder.glob("*.npz")
    archive.write_bytes(archive.read_bytes()[:-10])
    with pytest.raises(TactfulError, match="checksum"):
        FeatureModel.load(folder)


@pytest.mark.parametrize("weights", [np.full(6, np.nan), np.ones(2), np.array([None] * 6)])
def test_refuses_bad_weights_and_never_unpickles(folder, weights):
    replace(MODEL, regression=replace(MODEL.regression, weights=weights)).save(folder)
    with pytest.raises(TactfulError, match="damaged"):
        FeatureModel.load(folder)


def test_refuses_a_folder_with_no_model(tmp_path):
    with pytest.raises(TactfulError, match="tactful train formality-features"):
        FeatureModel.load(tmp_path)
