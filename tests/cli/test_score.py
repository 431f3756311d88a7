import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from rich.console import Console

from tactful.cli.views.score import score_view
from tactful.measure.formality_features.groups import WordKnowledge
from tactful.measure.formality_features.vectors import WordVectors
from tactful.measure.scoring import score_text
from tactful.papers.formality_regression.model import FeatureModel, Regression
from tactful.papers.formality_regression.scoring import with_feature_model

MESSAGE = "Hi, could you check `main`? Thanks!"
STRATEGIES = [sys.executable, "-m", "tactful", "score", "--only", "strategies"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}


def rendered(score):
    console = Console(width=80, color_system=None)
    with console.capture() as capture:
        console.print(score_view(score))
    return capture.get()


def feed_until_closed(process):
    with pytest.raises(BrokenPipeError):
        for _ in range(10_000):
            process.stdin.write(b"Thanks a lot.\n" * 500)


def test_a_file_scores_as_its_messages_do_alone(run_tactful, tmp_path):
    texts = [MESSAGE, "", "Fix it.\x00🙂\ud83d", *(f"Send me {n} reports." for n in range(20))]
    (tmp_path / "in.json").write_text(json.dumps(texts))
    done = run_tactful("score", "-i", "in.json")
    assert (done.returncode, done.stderr) == (0, "")
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"text": text} | score_text(text).to_record() for text in texts
    ]


def test_only_strategies_needs_no_encoder(run_tactful):
    done = run_tactful(
        "score", MESSAGE, "--only", "strategies", "--format", "text", env={"TACTFUL_ENCODER": "absent"}
    )
    assert done.stdout == f"Gratitude,Greeting,Subjunctive\t{MESSAGE}\n"


def test_a_reader_sets_the_politeness(run_tactful, tmp_path):
    (tmp_path / "bo.json").write_text('{"coefs": {"Gratitude": 1.0}, "intercept": 0.5}')
    assert json.loads(run_tactful("score", MESSAGE, "--reader", "bo.json").stdout)["politeness"] == 1.5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--explain"], "--explain needs --model"),
        (["--only", "strategies", "--reader", "default"], "gives no scores"),
        (["--model", "absent"], "not a formality feature model"),
    ],
)
def test_usage_errors(run_tactful, arguments, cause):
    done = run_tactful("score", "Hi", *arguments)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@pytest.mark.needs_module("spacy", "en_core_web_sm", "textblob", "wordfreq")
def test_a_feature_model_sets_and_explains_the_formality(run_tactful, tmp_path):
    fit = Regression(np.array([-1.0]), np.zeros(1), np.ones(1), intercept=0.5, lowest=-3.0, highest=3.0)
    knowledge = WordKnowledge({"hereby": 1.0}, WordVectors(["hereby"], np.ones((1, 1), np.float32)))
    model = FeatureModel(["punctuation:!"], fit, knowledge, {})
    model.save(tmp_path / "model")
    record = json.loads(run_tactful("score", "We won! We won.", "--model", "model", "--explain").stdout)
    assert [sentence["formality"] for sentence in record["sentences"]] == [-0.5, 0.5]
    assert (record["formality"], record["contributions"]) == (0.0, {"punctuation": -0.5, "intercept": 0.5})

    assert "contributions" not in with_feature_model(score_text("We won!"), model, explain=False).to_record()
    shown = rendered(with_feature_model(score_text("We won!"), model, explain=True))
    assert any("punctuation" in line and "-1.00" in line for line in shown.splitlines())


def test_an_endless_message_is_refused():
    with subprocess.Popen(STRATEGIES, **PIPES) as process:
        feed_until_closed(process)
        assert process.wait() == 2 and b"--input-format lines" in process.stderr.read()


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*STRATEGIES, "--input-format", "lines"], **PIPES) as process:
        process.stdout.close()
        feed_until_closed(process)
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_ctrl_c_leaves_the_old_output(tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("old")
    with subprocess.Popen(
        [*STRATEGIES, "-o", output],
        # A shell that runs the tests in the background has them ignore the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **PIPES,
    ) as process:
        process.stdin.write(b'{"text": "Hi"}\n{oops\n')
        assert b"line 2" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130 and b"Traceback" not in process.stderr.read()
    assert [file.read_text() for file in tmp_path.iterdir() if file.suffix != ".resume"] == ["old"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [*STRATEGIES, "Hi"], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert done.returncode == 2 and done.stderr.endswith("Check the free space.\n")


def test_the_view_reads_without_colour_and_shows_text_as_text():
    shown = rendered(score_text("Hi [/b] :smile: \x1b[2J. Could you check it, idiot?"))
    assert shown.startswith("Hi [/b] :smile: ␛[2J.") and "\x1b" not in shown
    assert any(line.split()[:2] == ["Insult", "rude"] and "idiot”" in line for line in shown.splitlines())
    assert all(part in shown for part in ("Politeness", "Formality", "sentence 2", "informativeness"))
