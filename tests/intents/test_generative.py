"""Mistral's and T5's own architectures at a tiny size, and one real model."""

import pytest

from tactful.errors import TactfulError
from tactful.intents.generative import GenerativeClassifier
from tactful.intents.language_model import LanguageModel
from tactful.intents.model import IntentModel
from tactful.train.intents.lora import train_lora

pytestmark = pytest.mark.needs_module("torch", "transformers", "peft")
REAL = "google/flan-t5-small"


@pytest.fixture(scope="module")
def tiny(examples, tmp_path_factory):
    import tokenizers
    import torch
    import transformers

    pieces = tokenizers.ByteLevelBPETokenizer()
    lines = [f" {text} {intent.replace('_', ' ')}" for text, intent in examples]
    pieces.train_from_iterator(
        lines, 400, min_frequency=1, show_progress=False, special_tokens=["<s>", "</s>"]
    )
    root = tmp_path_factory.mktemp("bases")
    pieces.save(str(root / "pieces.json"))
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(root / "pieces.json"), bos_token="<s>", eos_token="</s>"
    )
    ids = {"vocab_size": len(tokenizer), "bos_token_id": 0, "eos_token_id": 1}
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
    networks = {
        "mistral": transformers.MistralForCausalLM(
            transformers.MistralConfig(**sizes, num_key_value_heads=2, initializer_range=0.1, **ids)
        ),
        "gpt2": transformers.GPT2LMHeadModel(
            transformers.GPT2Config(
                n_embd=32, n_layer=1, n_head=2, n_positions=300, initializer_range=0.3, **ids
            )
        ),
        "t5": transformers.T5ForConditionalGeneration(
            transformers.T5Config(
                d_model=32, d_kv=8, d_ff=32, num_layers=1, num_heads=2, decoder_start_token_id=0, **ids
            )
        ),
    }
    for name, network in networks.items():
        network.save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
    return root


@pytest.mark.parametrize("name", ["mistral", "gpt2"])
def test_sharing_the_prefix_changes_neither_the_loss_nor_its_gradient(tiny, name):
    import torch

    model = LanguageModel(str(tiny / name))
    prefix, rows, answers = [0, 9, 8, 7], [[5, 6, 7, 8, 9], [11]], [[20], [21, 22, 23]]
    plain = 0
    for row, answer in zip(rows, answers, strict=True):
        ids = torch.tensor([[*prefix, *row, *answer, model.end]])
        labels = ids.clone()
        labels[0, : len(prefix + row)] = -100
        plain += model.network(input_ids=ids, labels=labels).loss * (len(answer) + 1) / len(rows)
    shared = model.loss(prefix, rows, answers)
    table = model.network.get_input_embeddings().weight
    assert shared.item() == pytest.approx(plain.item(), rel=1e-4)
    assert torch.allclose(*(torch.autograd.grad(loss, table)[0] for loss in (shared, plain)), atol=1e-3)


@pytest.mark.parametrize("name", ["mistral", "gpt2", "t5"])
def test_a_padded_batch_writes_what_transformers_writes_for_each_row(tiny, name):
    import torch

    model = LanguageModel(str(tiny / name))
    prefix, rows = [0, 9, 8, 7], [[5, 6, 7, 8, 9], [11], [300, 301]]
    for row, (answer, _) in zip(rows, model.write(prefix, rows, 3), strict=True):
        ids = torch.tensor([[*prefix, *row] if model.causal else [*prefix, *row, model.end]])
        output = model.network.generate(ids, attention_mask=torch.ones_like(ids), max_new_tokens=4)
        written = output[0, ids.shape[1] if model.causal else 1 :].tolist()
        assert answer == model.text([token for token in written if token != model.end])


def test_a_causal_model_learns_the_labels_and_keeps_them_when_saved(tiny, examples, tmp_path):
    examples = examples[::6]
    texts, intents = zip(*examples, strict=True)
    untuned = GenerativeClassifier(LanguageModel(str(tiny / "mistral")), sorted(set(intents)))
    assert untuned.guess(texts) == [[]] * len(texts)  # What it writes matches no intent.
    IntentModel(train_lora(examples, str(tiny / "mistral"), epochs=300), 0.0).save(tmp_path / "model", {})
    loaded = IntentModel.load(tmp_path / "model")
    assert tuple(loaded(text).intent for text in texts) == intents
    (tmp_path / "model" / "adapter_model.safetensors").rename(tmp_path / "model" / "adapter_model.bin")
    with pytest.raises(TactfulError, match=r"adapter_model\.safetensors is missing"):
        IntentModel.load(tmp_path / "model")


def test_a_real_model_writes_the_labels(examples):
    classifier = train_lora(examples[:12], REAL, epochs=12)
    guesses = classifier.guess(["i want a refund", "wheres my parcel"])
    assert [each[0].intent for each in guesses] == ["refund", "order_status"]
    assert classifier.model.end not in classifier.row("refund </s> please")
    with pytest.raises(TactfulError, match="cannot write the intent '退款'"):
        GenerativeClassifier(classifier.model, ["退款", "订单"])


def test_intents_that_would_be_spoken_alike_keep_their_names(tiny):
    classifier = GenerativeClassifier(LanguageModel(str(tiny / "t5")), ["a_b", "aB"])
    assert [classifier.model.text(tokens) for tokens in classifier.answers.values()] == ["a_b", "aB"]


def test_more_intents_than_the_context_holds_are_refused(tiny):
    with pytest.raises(TactfulError, match="longer context"):
        GenerativeClassifier(LanguageModel(str(tiny / "gpt2")), [f"intent {n}" for n in range(100)])


def test_a_model_that_has_only_a_pickle_is_refused(tiny, tmp_path):
    import torch

    network = LanguageModel(str(tiny / "gpt2")).network
    network.config.save_pretrained(tmp_path)
    torch.save(network.state_dict(), tmp_path / "pytorch_model.bin")
    with pytest.raises(TactfulError, match=r"Cannot load the model.*model\.safetensors"):
        LanguageModel(str(tmp_path))
