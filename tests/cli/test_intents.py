import csv
import json
from pathlib import Path

import pytest

import tactful
from tactful.cli.inputs.labelled_intents import Layout, read_test, read_training
from tactful.errors import TactfulError

EXAMPLES = Path(__file__).parents[1] / "data" / "intents.csv"
TEST = (
    "message,label\nwheres my ordr,order_status\nrefund pls,refund\nopen sunday,opening_hours\nxyzzy,other\n"
)
trains = pytest.mark.needs_module("sklearn", "safetensors")


def written(tmp_path, content, name="rows.csv"):
    (tmp_path / name).write_text(content, encoding="utf-8")
    return tmp_path / name


@trains
def test_train_test_and_use(run_tactful, tmp_path):
    test = written(tmp_path, TEST)
    done = run_tactful(
        "train", "intents", "-i", EXAMPLES, "-o", "bot", "--classifier", "tfidf", "--test", test
    )
    assert done.returncode == 0, done.stderr
    assert "3 messages in scope and 1 out of scope" in done.stdout
    assert done.stdout.splitlines()[2].split() == ["0", "100.0%", "0.0%"]

    record = json.loads(run_tactful("intent", "money back pls", "--model", "bot").stdout)
    assert list(record) == ["text", "intent", "confidence", "ranking", "warnings"]
    assert record["ranking"][0] == {"intent": "refund", "confidence": record["confidence"]}
    assert tactful.load_intents(tmp_path / "bot")("money back pls").intent == "refund"

    done = run_tactful("intent", "-i", test, "--model", "bot", "--threshold", "0.6", "--format", "text")
    assert done.stdout.splitlines() == ["order_status", "refund", "opening_hours", "(out of scope)"]


@trains
def test_the_ablation_prints_both_tables_and_saves_the_figures(run_tactful, tmp_path):
    options = ["--classifier", "tfidf", "--ablate", "--seeds", "2", "--report", "out.csv"]
    done = run_tactful("train", "intents", "-i", EXAMPLES, "--test", written(tmp_path, TEST), *options)
    assert done.returncode == 0, done.stderr
    for row in ("D1 original", "D2 minimal", "D3 enriched", "D4 combined", "Reformulated", "over 2 seeds"):
        assert row in done.stdout
    rows = {
        row["condition"]: row for row in csv.DictReader((tmp_path / "out.csv").open(encoding="utf-8-sig"))
    }
    assert (rows["D1"]["rows"], rows["D2"]["rows"], float(rows["D1"]["accuracy"])) == ("18", "18", 1)
    assert 18 < int(rows["D4"]["rows"]) <= 54


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--ablate"], "--ablate needs --test"),
        (["-o", "bot", "--seeds", "2"], "--seeds has no use without --ablate"),
        (["-o", "bot", "--epochs", "2"], "only for --classifier lora"),
        (["-o", "bot", "--threshold", "nan"], "from 0 to 1"),
    ],
)
def test_options_that_do_not_fit_are_refused(run_tactful, options, cause):
    done = run_tactful("train", "intents", "-i", EXAMPLES, *options)
    assert done.returncode == 2 and cause in done.stderr


def test_rasa_examples_are_read_without_their_annotations(tmp_path):
    content = (
        "nlu:\n- intent: fly\n  examples: |\n    - fly to [Paris](city)\n"
        "- synonym: NYC\n  examples: |\n    - New York\n- intent: greet\n  examples: |\n    - hi\n"
    )
    path = written(tmp_path, content, "nlu.yml")
    assert read_training(path, Layout(), False) == [("fly to Paris", "fly"), ("hi", "greet")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text,topic\nhi,a\nbye,b\n", "no column named 'intent'. Its columns are: 'text', 'topic'"),
        ("text,intent\nhi,a\nbye,a\n", "only one intent"),
        ("text,intent\n", "no labelled messages"),
        ("text,intent\n" + "".join(f"hi,{n}\n" for n in range(200)), "200 intents in 200 rows"),
    ],
)
def test_a_file_that_cannot_be_trained_on_is_refused(tmp_path, content, cause):
    with pytest.raises(TactfulError, match=cause):
        read_training(written(tmp_path, content), Layout(), False)


def test_doubtful_labels_are_pointed_out(tmp_path, capsys):
    path = written(tmp_path, "text,intent\nhi, greet \nHi,Greet\nbye,\n")
    assert read_training(path, Layout(), False) == [("hi", "greet"), ("Hi", "Greet")]
    notes = capsys.readouterr().err
    assert "from line 4" in notes and "separate intents" in notes and "more than one intent" in notes


def test_restyled_rows_are_trained_on_but_never_tested_on(tmp_path):
    path = written(tmp_path, "text,intent,style\nHello.,a,original\nhello,a,minimal\nBye.,b,original\n")
    training = read_training(path, Layout(), originals_only=False)
    assert len(training) == 3
    assert read_test(path, Layout(), training).in_scope == [("Hello.", "a"), ("Bye.", "b")]


def test_a_test_label_in_another_spelling_is_not_taken_for_out_of_scope(tmp_path):
    with pytest.raises(TactfulError, match="'Order Status' where the training file has 'order_status'"):
        read_test(written(tmp_path, "text,intent\nhi,Order Status\n"), Layout(), [("x", "order_status")])
