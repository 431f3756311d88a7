import json

import numpy as np
import pytest

from tactful.errors import TactfulError
from tactful.models.encoder import SHIPPED, Encoder
from tactful.models.pieces import flatten, to_words
from tactful.text.message import Message

pytestmark = [
    pytest.mark.needs_data,
    pytest.mark.needs_module("torch", "transformers", "onnx", "spacy", "en_core_web_sm"),
]


def test_training_resumes_and_the_export_agrees_with_the_trained_model(tmp_path, monkeypatch):
    import torch
    from tokenizers import Tokenizer

    from tactful.train import loop
    from tactful.train.encoder import trainer

    settings, steps, real_loss = loop.Settings(1e-5, limit=200), [], trainer.loss_of

    def interrupted_once(network, batch):
        steps.append(batch)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return real_loss(network, batch)

    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(trainer, "loss_of", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        trainer.train_encoder(tmp_path, settings, SHIPPED)
    network = trainer.train_encoder(tmp_path, settings, SHIPPED)
    assert steps[3] == steps[2]

    exported, tokenizer = Encoder(tmp_path), Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
    for text in ("Go.", "Hi, could you please send `x` to @ann by 5pm, THANKS so much!"):
        message = Message.parse(text)
        pieces, shapes, _ = flatten(to_words(message.tokens, tokenizer))
        with torch.no_grad():
            trained = network(torch.tensor([pieces]), torch.tensor([shapes]))[0][0, 1:-1].mean(dim=0).numpy()
        assert np.abs(exported.encode(message).scores - trained).max() < 0.2
        assert np.abs(Encoder(SHIPPED).encode(message).scores - trained).max() < 0.45

    manifest = json.loads((SHIPPED / "manifest.json").read_text(encoding="utf-8"))
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | {"format": 99}))
    with pytest.raises(TactfulError, match="Upgrade"):
        Encoder(tmp_path)


def test_no_test_request_is_trained_on():
    import random

    from tactful.datasets import rated
    from tactful.train.encoder import labelled

    trained = {
        example.text for example in (*labelled.human_rated(random.Random(0)), *labelled.model_labelled())
    }
    held_out = [request.text for request in rated.stanford() if request.split == "test"]
    assert len(held_out) == 1056
    # The corpus itself repeats three requests on both sides of the split.
    repeated = {request.text for request in rated.stanford() if request.split == "train"}.intersection(
        held_out
    )
    assert len(repeated) == 3 and trained.intersection(held_out) <= repeated
