import itertools
import json
import random
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import tactful
from tactful.cli import build_app
from tactful.errors import TactfulError
from tactful.papers.tag_and_generate.model import LONGEST_PASSAGE, Tag, TagAndGenerate, passages
from tactful.papers.tag_and_generate.training import corpus
from tactful.papers.tag_and_generate.training.markers import take_markers
from tactful.papers.tag_and_generate.training.settings import Settings
from tactful.text.edits import apply_edits
from tactful.text.message import Message

needs_torch = pytest.mark.needs_module("torch", "transformers", "safetensors")
TOY = ["--base-model", "none", "--layers", "1", "--width", "32", "--heads", "2"]
VERBS = ("Check", "Choose", "Return", "Confirm", "Send", "Describe")
COLOURS = ("red", "blue", "green", "black", "white", "brown")
THINGS = ("jacket", "shirt", "coat", "dress", "hat", "belt")
COMMANDS = [f"{v} the {c} {t}." for v, c, t in itertools.product(VERBS, COLOURS, THINGS)]
REQUESTS = [f"Please {command[0].lower()}{command[1:]}" for command in COMMANDS]


def train(*arguments):
    done = CliRunner().invoke(
        build_app(), ["train", "tag-and-generate", *map(str, arguments)], catch_exceptions=False
    )
    assert done.exit_code == 0, done.output
    return done.output


def parsed(texts):
    return [Message.parse(text) for text in texts]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    replies = [*COMMANDS[::2], *REQUESTS[::2]]
    (folder / "replies.csv").write_text("id;reply\n" + "".join(f"1;{reply}\n" for reply in replies))
    train("-i", folder / "replies.csv", "-o", folder / "model", "--epochs", 40, *TOY)
    return folder / "model"


@needs_torch
def test_a_model_trained_on_replies_learns_where_their_courtesy_goes_and_what_it_is(model):
    (tags,) = TagAndGenerate(model).tags(parsed(["Return the black belt."]))
    assert [(tag.gap, tag.fills[0].split()[0]) for tag in tags] == [(0, "please")]
    assert json.loads((model / "manifest.json").read_text())["training"]["tags_found"] > 0.8


@needs_torch
def test_the_engine_writes_edits_and_spares_what_is_protected(model):
    text = "Return the {colour} belt by 5 May."
    result = tactful.rewrite(text, to="neutral", engine=model)
    assert result.rewrite == "Please return the {colour} belt by 5 May."
    assert apply_edits(text, result.edits) == result.rewrite
    assert "Written by the generator" in result.edits[0].reason


@needs_torch
@pytest.mark.parametrize("text", ["", "…", "`code`", "x" * 3000, "Check it, " * 200, "Check it.\r\n" * 60])
def test_the_engine_takes_odd_messages(model, text):
    result = tactful.rewrite(text, engine=model)
    assert apply_edits(text, result.edits) == result.rewrite
    assert result.rewrite.count("\r\n") == text.count("\r\n")


@needs_torch
@pytest.mark.parametrize(
    ("text", "gap", "fills", "rewrite"),
    [
        ("Send the belt.", 0, ("tomorrow", "please do not", "could you"), "Could you send the belt?"),
        ("Send the belt.", 2, ("red", "great", "please"), "Send the belt."),
        ("The belt costs $5.", 0, ("thanks!", "sorry,"), "The belt costs $5."),
        ("Which belt do you mean?", 0, ("great,", "sorry"), "Sorry, which belt do you mean?"),
        ("What do you think of this belt?", 0, ("great,", "sorry,"), "What do you think of this belt?"),
    ],
)
def test_only_courtesy_that_fits_its_place_is_kept(model, monkeypatch, text, gap, fills, rewrite):
    monkeypatch.setattr(TagAndGenerate, "tags", lambda self, messages: [[Tag(gap, 0.9, fills)]])
    assert tactful.rewrite(text, engine=model).rewrite == rewrite


@needs_torch
def test_a_damaged_model_is_named(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    (copy / "weights.safetensors").write_bytes(b"not weights")
    with pytest.raises(TactfulError, match="damaged"):
        tactful.rewrite("Send it.", engine=copy)


@needs_torch
def test_the_networks_start_from_the_lower_layers_of_a_base_model(tmp_path):
    from collections import Counter

    import transformers
    from tokenizers import Tokenizer

    from tactful.models import encoder
    from tactful.papers.tag_and_generate.training.start import starting_networks

    tokenizer = Tokenizer.from_file(str(encoder.SHIPPED / "tokenizer.json"))
    sizes = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 8}
    base = transformers.BertModel(transformers.BertConfig(**sizes))
    base.save_pretrained(tmp_path)
    networks, _ = starting_networks(Settings(str(tmp_path), layers=1), Counter(please=3), tokenizer)
    for network in (networks.tagger, networks.generator):
        (layer,) = network.bert.encoder.layer
        assert layer.output.dense.weight.equal(base.encoder.layer[0].output.dense.weight)
    with pytest.raises(TactfulError, match="only 2 layers"):
        starting_networks(Settings(str(tmp_path), layers=3), Counter(please=3), tokenizer)


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        pytest.param(COMMANDS[:20] * 20, [], "20 different replies are too few", marks=needs_torch),
        (COMMANDS, ["--corpus", "enron"], "one thing to train on"),
        (COMMANDS, ["--width", "64"], "--base-model none"),
        (COMMANDS, ["--base-model", "none", "--width", "30"], "multiple of --heads"),
        (COMMANDS, ["--column", "answer"], "no column named 'answer'"),
    ],
)
def test_what_cannot_be_trained_is_refused_and_leaves_nothing(tmp_path, rows, options, cause):
    (tmp_path / "replies.csv").write_text("\n".join(["text", *rows]))
    with pytest.raises(TactfulError, match=cause):
        train("-i", tmp_path / "replies.csv", "-o", tmp_path / "model", *options)
    assert not (tmp_path / "model").exists()


def test_replies_of_one_tone_are_refused():
    with pytest.raises(TactfulError, match="alike in tone"):
        corpus.sorted_by_tone(f"It costs {n} dollars." for n in range(200))


def test_a_classifier_sorts_into_the_papers_two_buckets():
    scores = dict(zip(COMMANDS, itertools.cycle((0.95, 0.55, 0.7, 0.1))))
    found = corpus.sorted_by_tone(COMMANDS, lambda texts: [scores[text] for text in texts])
    assert [message.text for message in found.polite] == COMMANDS[0::4]
    assert [message.text for message in found.plain] == COMMANDS[1::4]


def test_the_top_tenth_is_polite_where_no_reply_scores_high():
    texts = [f"It costs {n}." for n in range(1000)]
    found = corpus.sorted_by_tone(texts, lambda _: [0.3 + n / 2000 for n in range(1000)])
    assert [message.text for message in found.polite] == texts[900:]


def test_product_nouns_can_be_dropped_from_the_markers():
    polite = [f"Thanks, {command.lower()} It goes with a scarf." for command in COMMANDS]
    plain = [f"{command} It goes with a tie." for command in COMMANDS]
    texts = corpus.Corpus(parsed(polite), parsed(plain))
    assert {("scarf",), ("thanks",)} <= corpus.markers_for(texts).keys()
    clean = corpus.markers_for(texts, drop_nouns=True)
    assert ("thanks",) in clean
    assert not [gram for gram in clean if "scarf" in gram]


def test_markers_can_come_from_another_corpus(monkeypatch):
    monkeypatch.setattr(corpus, "enron", lambda: corpus.Corpus(parsed(REQUESTS), parsed(COMMANDS)))
    shop = corpus.Corpus(parsed(f"Sure, {command}" for command in COMMANDS), parsed(COMMANDS))
    mixed = corpus.markers_for(shop, from_enron=True)
    assert ("please",) in mixed
    assert ("sure",) not in mixed


@given(st.lists(st.sampled_from("abc"), max_size=12), st.integers())
def test_putting_the_fills_back_gives_the_text(words, seed):
    tagged = take_markers(words, {("a",): 0.5, ("b", "c"): 1.0}, random.Random(seed))
    restored = []
    for gap, index in enumerate([*tagged.kept, None]):
        restored += tagged.fills.get(gap, []) + ([] if index is None else [words[index]])
    assert restored == words
    assert not any(words[n : n + 2] == ["b", "c"] for n in tagged.kept)


@given(st.lists(st.integers(1, 60), max_size=8))
def test_passages_cover_every_sentence_that_fits(lengths):
    message = Message.parse(" ".join("Go" + " on" * (length - 1) + "." for length in lengths))
    found = list(passages(message))
    fitting = [s for s in message.sentences if len(s.indices) <= LONGEST_PASSAGE]
    assert [n for part in found for n in part] == [n for sentence in fitting for n in sentence.indices]
    assert all(len(part) <= LONGEST_PASSAGE for part in found)
