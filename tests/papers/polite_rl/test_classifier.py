import shutil

import pytest

from tactful.errors import TactfulError
from tactful.papers.polite_rl.classifier import PolitenessClassifier

needs_training = pytest.mark.needs_module("torch", "gensim", "safetensors")


@needs_training
def test_it_learns_which_words_are_polite(toy_classifier):
    texts = ["Thanks for asking, the sock is $3.", "Obviously the sock is $3.", " "]
    polite, rude, empty = PolitenessClassifier.load(toy_classifier).probabilities(texts)
    assert polite > 0.8 and rude < 0.2 and empty == 0.5


@needs_training
def test_a_score_does_not_depend_on_the_other_texts(toy_classifier):
    classifier = PolitenessClassifier.load(toy_classifier)
    texts = ["hat", "the coat", "for asking the hat is obviously", "the scarf is a coat. " * 12, "is " * 700]
    alone = [classifier.probabilities([text])[0] for text in texts]
    assert classifier.probabilities(texts[:4]) == pytest.approx(alone[:4], rel=1e-3)
    assert classifier.probabilities(texts) == pytest.approx(alone, rel=1e-3)
    with pytest.raises(TactfulError, match="in a list"):
        classifier.probabilities("hat")


@needs_training
@pytest.mark.parametrize(("file", "text"), [("weights.safetensors", "half"), ("words.json", '["one"]')])
def test_a_damaged_classifier_is_refused(toy_classifier, tmp_path, file, text):
    folder = shutil.copytree(toy_classifier, tmp_path / "copy")
    (folder / file).write_text(text)
    with pytest.raises(TactfulError, match="damaged"):
        PolitenessClassifier.load(folder)


@needs_training
@pytest.mark.needs_data
def test_the_command_trains_on_the_published_split(run_tactful, tmp_path):
    from tactful.papers.polite_rl.training.classifier import requests

    sizes = [len(requests("train")), *(len(requests("test", s)) for s in ("wikipedia", "stack-exchange"))]
    assert sizes == [3808, 416, 640]
    (tmp_path / "vectors.txt").write_text("thanks 1 0 1 0\nplease 1 1 0 0\nWhy 0 0 1 1\n")
    options = ["--vectors", "vectors.txt", "--hidden", 4, "--epochs", 1]
    done = run_tactful("train", "classifier", "-o", "model", *options)
    assert done.returncode == 0 and "right on Wikipedia" in done.stderr
    assert PolitenessClassifier.load(tmp_path / "model").sizes["dimensions"] == 4
