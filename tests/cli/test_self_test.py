from functools import partial
from pathlib import Path

import pytest

from tactful.cli.inputs.augment_files import read_examples
from tactful.cli.inputs.labelled_intents import Layout
from tactful.cli.self_test import SelfTest
from tactful.cli.views.self_test import verdict
from tactful.errors import TactfulError
from tactful.restyling import StyleScores
from tactful.restyling.augmentation import STYLES, Variant, selected
from tactful.train.intents.comparison import Comparison, held_out_rows

pytestmark = pytest.mark.needs_module("sklearn")
EXAMPLES = Path(__file__).parents[1] / "data" / "intents.csv"
QUICK = ["--classifier", "tfidf", "--engine", "edits"]


@pytest.mark.parametrize(
    ("won", "lost", "said"),
    [(30, 10, "use the augmented"), (10, 30, "do harm"), (4, 0, "No gain"), (0, 0, "No gain")],
)
def test_the_verdict_needs_more_than_luck(won, lost, said):
    found = Comparison(500, 400, won, lost)
    assert said in verdict(found)
    assert found.interval[0] < found.after - found.before < found.interval[1]


def test_each_text_is_held_out_once_with_its_repeats_and_a_lone_example_never():
    rows = [(text, "a") for text in "pqrstup"] + [("v", "b"), ("v", "b")]
    folds = list(held_out_rows(rows, 0))
    assert sorted(row for fold in folds for row in fold) == list(range(7))
    assert any({0, 6} <= fold for fold in folds)


def test_no_variant_of_a_held_out_row_is_trained_on():
    examples = read_examples(EXAMPLES, None, None, None, None, None)
    scores = StyleScores(3, 3, 3)
    made = [[Variant(t, "original", scores), Variant(f"{t} pls", "minimal", scores)] for t in examples.texts]
    tester = SelfTest.prepare(examples, None, Layout(), "tfidf", 0)
    trials = list(tester.trials(made, partial(selected, styles=STYLES)))
    assert sorted(text for trial in trials for text, _ in trial.test) == sorted(examples.texts)
    for original, augmented, test in trials:
        assert len(augmented) > len(original)
        assert {text.removesuffix(" pls") for text, _ in augmented}.isdisjoint(text for text, _ in test)


def test_a_real_gain_is_found_on_a_test_file(run_tactful, tmp_path):
    (tmp_path / "in.csv").write_text("text,intent\nMoney back.,refund\nWhere is it?,track\nStop it.,cancel\n")
    rows = (f"{word} {n},{word}\n" for word in ("refund", "track", "cancel") for n in range(8))
    (tmp_path / "real.csv").write_text("text,intent\n" + "".join(rows))
    options = ["--styles", "original,name", "--test", "real.csv", *QUICK]
    done = run_tactful("augment", "-i", "in.csv", "-o", "out.csv", *options)
    assert done.returncode == 0, done.stderr
    assert "24 test messages" in done.stdout
    assert "With tfidf: use the augmented examples." in done.stdout
    assert "track,track,name" in (tmp_path / "out.csv").read_text()


def test_the_self_test_stays_out_of_piped_rows(run_tactful):
    done = run_tactful("augment", "-i", EXAMPLES, "--format", "csv", "--self-test", "--workers", "1", *QUICK)
    assert "18 held-out examples" in done.stderr
    assert "keep to your originals" in done.stderr
    assert done.stdout.splitlines()[-1].endswith(("original", "minimal", "enriched"))


@pytest.mark.parametrize(
    ("rows", "test", "said"),
    [
        ("a b,x\nc d,y\n", None, "No intent has a second example"),
        ("a b,x\nc d,x\n", None, "from 2 to 1,000 intents"),
        ("a b,x\nc d,y\n", EXAMPLES, "no message with an intent"),
    ],
)
def test_what_cannot_be_tested_is_refused(tmp_path, rows, test, said):
    (tmp_path / "in.csv").write_text(f"text,intent\n{rows}")
    examples = read_examples(tmp_path / "in.csv", None, None, None, None, None)
    with pytest.raises(TactfulError, match=said):
        SelfTest.prepare(examples, test, Layout(), "tfidf", 0)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([], "--classifier has no use"),
        (["--self-test", "--test", "real.csv"], "Give one"),
        (["--test", "real.csv"], "would be overwritten"),
    ],
)
def test_bad_options_leave_the_output_alone(run_tactful, tmp_path, options, said):
    (tmp_path / "real.csv").write_text("text,intent\nhello,refund\n")
    done = run_tactful("augment", "-i", EXAMPLES, "-o", "real.csv", *options, *QUICK)
    assert (done.returncode, said in done.stderr) == (2, True)
    assert (tmp_path / "real.csv").read_text() == "text,intent\nhello,refund\n"
