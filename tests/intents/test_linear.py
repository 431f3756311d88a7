import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.errors import TactfulError
from tactful.intents.classifier import DEFAULT_THRESHOLD
from tactful.intents.embeddings import open_embedder
from tactful.intents.model import IntentModel
from tactful.train.intents.linear import train_linear

pytestmark = pytest.mark.needs_module("sklearn", "safetensors", "huggingface_hub")


@pytest.fixture(scope="module")
def embedder():
    return open_embedder()


@pytest.fixture(scope="module")
def model(examples, embedder):
    return IntentModel(train_linear(examples, embedder), DEFAULT_THRESHOLD)


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("intents") / "model"
    model.save(folder, {})
    return folder


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("wheres my ordr", "order_status"),
        ("courier tracking number", "order_status"),
        ("MONEY BACK!!!", "refund"),
        ("open saturday?", "opening_hours"),
        ("penguins eat krill", None),
        ("sing me a song", None),
        ("  ", None),
    ],
)
def test_terse_messages_get_their_intent_and_others_get_none(model, text, intent):
    assert model(text).intent == intent


def test_two_intents_still_leave_room_for_neither(examples, embedder):
    two = IntentModel(train_linear(examples[:12], embedder), DEFAULT_THRESHOLD)
    assert [two(text).intent for text in ("refund pls", "track parcel", "penguins eat krill")] == [
        "refund",
        "order_status",
        None,
    ]


def test_a_saved_model_guesses_the_same_wherever_it_is_moved(model, saved, tmp_path, monkeypatch):
    shutil.copytree(saved, tmp_path / "moved")
    monkeypatch.chdir(tmp_path)
    texts = ["wheres my ordr", "café ☕", "open?"]
    assert IntentModel.load(tmp_path / "moved").classifier.guess(texts) == model.classifier.guess(texts)
    suffixes = {file.suffix for file in saved.rglob("*") if file.is_file()}
    assert suffixes == {".json", ".safetensors", ".onnx"}


def test_a_guess_does_not_depend_on_its_neighbours(model):
    assert (
        model.classifier.guess(["refund", "when do you close " * 20])[0]
        == model.classifier.guess(["refund"])[0]
    )


@given(st.text(st.characters(), max_size=40))
def test_any_text_gets_a_sound_record(model, text):
    prediction = model(text + "\ud83d")
    shares = [guess.confidence for guess in prediction.ranking]
    assert shares == sorted(shares, reverse=True) and 0 <= sum(shares) <= 1 + 1e-6
    assert (prediction.intent is None) == (prediction.confidence < model.threshold)


def test_a_long_message_is_cut_with_a_warning(model):
    prediction = model("I want a refund. " * 1000)
    assert (prediction.intent, [each.code for each in prediction.warnings]) == ("refund", ["too-long"])


@pytest.mark.parametrize(
    "change",
    [{"intents": ["a"]}, {"intents": "abc"}, {"threshold": 7}, {"classifier": "tfidf"}, {"classifier": "x"}],
)
def test_a_manifest_that_does_not_fit_is_damage(saved, tmp_path, change):
    folder = shutil.copytree(saved, tmp_path / "model")
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(TactfulError, match="is damaged"):
        IntentModel.load(folder)


def test_messages_without_words_are_refused():
    with pytest.raises(TactfulError, match="no words"):
        train_linear([("?", "a"), ("!", "b")], None)


@pytest.mark.needs_module("torch", "transformers")
def test_the_default_embeddings_are_those_of_the_full_precision_model(embedder, tmp_path):
    texts = ["Where is my order?", "refund", "Could you tell me your opening hours, please?"]
    open_embedder("sentence-transformers/all-MiniLM-L6-v2").write(tmp_path / "copy")
    full = open_embedder(str(tmp_path / "copy"))(texts)
    assert np.all((full * embedder(texts)).sum(axis=1) > 0.97)
