import csv
import importlib
import json

import numpy as np
import pytest
from scipy import sparse, stats

from tactful.datasets import rated
from tactful.errors import TactfulError
from tactful.measure.formality_features.groups import GROUPS, WordKnowledge
from tactful.papers.formality_regression.model import FeatureModel

pytestmark = pytest.mark.needs_module("spacy", "en_core_web_sm", "textblob", "wordfreq", "sklearn", "gensim")

THINGS = ["budget", "report", "plan", "motion", "offer", "claim", "design", "order"]
ROWS = [(f"The {thing} was approved by the Committee.", 7) for thing in THINGS] + [
    (f"lol i don't like that {thing}!!", 1) for thing in THINGS
]


@pytest.fixture
def training():
    return importlib.import_module("tactful.papers.formality_regression.training")


def write_rows(path, rows, header=("text", "rating")):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])
    return path


def test_train_on_a_table_with_no_corpora_then_score(run_tactful, training, tmp_path):
    table = write_rows(tmp_path / "rated.csv", [*ROWS, ("unrated", "")], ("Body", "Mean"))
    arguments = ["-i", table, "--rating", "mean", "-o", "model"]
    done = run_tactful("train", "formality-features", *arguments, env={"TACTFUL_DATA": str(tmp_path)})
    assert done.returncode == 0, done.stderr
    for notice in ("empty text or rating: 1", "Leaving out", "rated texts alone"):
        assert notice in done.stderr

    done = run_tactful("score", "lol no way!!", "--model", "model", "--explain", "--format", "jsonl")
    record = json.loads(done.stdout)
    assert list(record["contributions"]) == [*GROUPS, "intercept"]
    assert sum(record["contributions"].values()) == pytest.approx(record["formality"], abs=0.01)
    assert (
        record["formality"]
        < 4
        < FeatureModel.load(tmp_path / "model").predict("The law was upheld by the Court.")
    )

    # Another process, with another hash seed, writes the same bytes.
    examples = training.table_examples(table, None, "mean", 0, print)
    training.train_feature_model(examples, WordKnowledge()).save(tmp_path / "again")
    first, again = ({f.name: f.read_bytes() for f in (tmp_path / n).iterdir()} for n in ("model", "again"))
    assert first == again


@pytest.mark.parametrize("arguments", [["-i", "rated.csv", "--genre", "news"], ["--rating", "mean"]])
def test_refuses_options_that_would_be_ignored(run_tactful, tmp_path, arguments):
    done = run_tactful("train", "formality-features", "-o", "model", *arguments)
    assert done.returncode == 2
    assert "-i" in done.stderr
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ROWS[:1] * 30, "1 different rated texts"),
        ([(text, 3) for text, _ in ROWS], "nothing to learn"),
        ([*ROWS, ("Hello", "high")], "line 18"),
        ([*ROWS, ("Hello", "1e200")], "line 18"),
    ],
)
def test_refuses_a_table_that_cannot_teach(training, tmp_path, rows, cause):
    with pytest.raises(TactfulError, match=cause):
        training.table_examples(write_rows(tmp_path / "rated.csv", rows), None, "rating", 0, print)


def test_copies_of_a_text_stay_in_one_split(training, tmp_path):
    examples = training.table_examples(write_rows(tmp_path / "rated.csv", ROWS * 3), None, "rating", 0, print)
    dev, train = ({e.text for e in examples if e.split == split} for split in ("dev", "train"))
    assert (len(dev), len(train)) == (3, 13)


def test_noise_gets_a_stronger_penalty_than_signal(training):
    random = np.random.default_rng(0)
    values = random.random((200, 40))
    names, is_dev = [f"lexical:{n}" for n in range(40)], np.arange(200) < 80
    signal, noise = (
        training.tune_ridge(sparse.csr_matrix(values), names, ratings, is_dev)
        for ratings in (values.sum(axis=1), random.random(200))
    )
    assert signal.strength < noise.strength
    assert signal.dev_spearman > 0.9


def test_refuses_an_unknown_genre(training):
    with pytest.raises(TactfulError, match="answers, email, blog, news"):
        training.corpus_examples("poems")


@pytest.mark.needs_data
def test_learns_real_ratings_and_predicts_as_the_benchmark_does(training):
    from tactful.measure.formality_features.transformer import FormalityFeatures

    examples = training.corpus_examples("email")
    assert {example.split for example in examples} == {"train", "dev"}
    model = training.train_feature_model(examples[:300], WordKnowledge(training.read_lexicon()))
    unseen = [s for s in rated.formality() if s.genre == "answers" and s.split == "dev"][:80]
    predicted = [model.predict(sentence.text) for sentence in unseen]
    assert stats.spearmanr(predicted, [sentence.formality for sentence in unseen])[0] > 0.5

    features = FormalityFeatures(lexicon=training.read_lexicon()).fit(e.text for e in examples[:300])
    matrix = features.transform(sentence.text for sentence in unseen)
    assert training.predict_rows(model.regression, matrix) == pytest.approx(predicted)
