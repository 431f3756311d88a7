import pytest

from tactful.channels.translators import open_translator
from tactful.errors import TactfulError

needs_torch = pytest.mark.needs_module("torch", "transformers")
SMALL = "hf:google/flan-t5-small@German"


@pytest.mark.parametrize("settings", ["one", "one,", "a,b,c", "@German"])
def test_it_needs_two_models_or_a_language(settings):
    with pytest.raises(TactfulError, match="a model for each direction"):
        open_translator(f"hf:{settings}")


@needs_torch
def test_every_sentence_is_translated():
    [returned] = open_translator(SMALL).round_trip(["The house is big.\n\nThe water is cold."])
    first, second = returned.split("\n\n")
    assert "house" in first and "water" in second.lower()


@needs_torch
def test_a_long_sentence_is_refused_and_not_cut():
    with pytest.raises(TactfulError, match="at most 240"):
        open_translator(SMALL).round_trip(["house " * 300])


@needs_torch
def test_two_folders_serve_one_direction_each_and_pickles_are_refused(tmp_path):
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained("google/flan-t5-small")
    config = transformers.T5Config(
        d_model=4, d_kv=4, d_ff=4, num_layers=1, num_heads=1, decoder_start_token_id=0
    )
    network = transformers.T5ForConditionalGeneration(config)
    network.save_pretrained(tmp_path / "safe")
    config.save_pretrained(tmp_path / "pickled")
    torch.save(network.state_dict(), tmp_path / "pickled" / "pytorch_model.bin")
    for folder in ("safe", "pickled"):
        tokenizer.save_pretrained(tmp_path / folder)
    service = open_translator(f"hf:{tmp_path / 'safe'},{tmp_path / 'pickled'}").service
    assert service.description == "safe and pickled"
    assert len(service.translate(["Hi."], "out")) == 1
    with pytest.raises(TactfulError, match=r"Cannot load the model .*pickled"):
        service.translate(["Hi."], "back")


@needs_torch
def test_a_model_with_no_safetensors_is_not_sent_for_conversion(tmp_path, monkeypatch):
    asked = []
    (tmp_path / "config.json").write_text('{"model_type": "marian"}')
    monkeypatch.setattr(
        "huggingface_hub.snapshot_download", lambda name, **how: asked.append((name, how)) or tmp_path
    )
    with pytest.raises(TactfulError, match=r"no safetensors weights.*MODEL#refs/pr/4"):
        open_translator("hf:org/out#refs/pr/2,org/back").round_trip(["Hi."])
    [(name, how)] = asked
    assert (name, how["revision"]) == ("org/out", "refs/pr/2") and "*.bin" not in how["allow_patterns"]
