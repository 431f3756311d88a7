import json
import os
import signal
import subprocess
import sys

import pytest

from tactful.measure.questionnaire import LENGTH, choose_messages
from tactful.measure.reader_files import load_reader
from tactful.measure.reader_fitting import Rating, fit_reader
from tactful.strategies.catalogue import paper_strategies

ASK = ("fit", "reader", "--ask", "-o", "me.json")


@pytest.fixture
def fit(run_tactful, tmp_path):
    def run(table, *options):
        (tmp_path / "ratings.csv").write_text(table, encoding="utf-8")
        return run_tactful("fit", "reader", "-i", "ratings.csv", *options)

    return run


def test_the_papers_fit_is_saved_in_the_papers_form(fit, tmp_path):
    table = "Message;Score\n" + "Thanks a lot.;4,5\nThe door is open.;3\n" * 16 + "Not rated.;\n"
    done = fit(table, "-o", "me.json", "--scale", "1..5", "--rating", "score", "--method", "paper")
    saved = json.loads((tmp_path / "me.json").read_text())
    assert (saved["intercept"], saved["coefs"]["Gratitude"]) == (0, 2.25)
    assert set(saved["coefs"]) == set(paper_strategies())
    assert "1, from line 34" in done.stderr


def test_each_group_gets_its_own_file_inside_the_folder(fit, tmp_path):
    table = "text,rating,rater\nSend it.,-3,../Ann\nSend it.,3,ann\nSend it.,3,ann \n"
    done = fit(table, "-o", "team", "--by", "rater")
    harsh, kind = (load_reader(tmp_path / "team" / file) for file in ("Ann.json", "ann-2.json"))
    assert (harsh.name, kind.name, len(list((tmp_path / "team").iterdir()))) == ("../Ann", "ann", 2)
    assert harsh.intercept < kind.intercept
    assert "Took the scale to be -3..3" in done.stderr
    assert "'../Ann' and 'ann' get separate readers" in done.stderr


def test_an_accented_name_is_one_group_even_in_an_ascii_locale(run_tactful, tmp_path):
    (tmp_path / "r.csv").write_text("text,rating,who\nHi.,-3,Zo\u00eb\nHi.,3,Zoe\u0308\n", encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run_tactful("fit", "reader", "-i", "r.csv", "-o", "team", "--by", "who", env=ascii_only)
    (file,) = (tmp_path / "team").iterdir()
    assert load_reader(file).name == "Zo\u00eb"
    assert run_tactful("show", "reader", file, env=ascii_only).returncode == 0


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ("Hi.,1\nBye.,5\n", [], "from 1 to 5"),
        ("Hi.,1\nBye.,9\n", ["--scale", "-3..3"], "line 3: the rating 9 is outside"),
        ("Hi.,rude\n", ["--scale", "1..7"], "line 2: 'rude'"),
        ("", [], "no row with a message and a rating"),
        ("Hi.,1\n", ["--ask"], "--ask reads no table"),
        ("Hi.,1\n", ["--by", "text"], "names a folder"),
        ("Hi.,1\n", ["--scale", "1..7", "-o", "ratings.csv"], "would replace the ratings"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(fit, tmp_path, rows, options, cause):
    done = fit(f"text,rating\n{rows}", "-o", "me.json", *options)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "me.json").exists()


def test_piped_answers_go_to_the_right_messages_until_they_end(run_tactful, tmp_path):
    assert run_tactful(*ASK, stdin="7\n\n2\r\n").returncode == 0
    first, _, third = choose_messages(3)
    expected = fit_reader([Rating(first, 3), Rating(third, -2)])
    assert load_reader(tmp_path / "me.json").weights == pytest.approx(expected.weights, abs=1e-4)


def test_the_questionnaire_ends_by_itself(run_tactful):
    assert f"Fitted to {LENGTH} ratings" in run_tactful(*ASK, stdin="4\n" * 99).stderr


@pytest.mark.parametrize(("answers", "cause"), [("", "nothing was saved"), ("4\n8\n", "Answer 2 is '8'")])
def test_no_answers_or_bad_piped_ones_leave_the_old_reader(run_tactful, tmp_path, answers, cause):
    (tmp_path / "me.json").write_text("old")
    done = run_tactful(*ASK, stdin=answers)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert (tmp_path / "me.json").read_text() == "old"


def test_a_bad_output_is_refused_before_the_first_question(run_tactful):
    done = run_tactful("fit", "reader", "--ask", "-o", "missing/me.json", stdin="4\n")
    assert (done.returncode, "1-7>" in done.stderr) == (2, False)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_asks_again_and_ctrl_c_saves(tmp_path):
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "tactful", *ASK],
        stdin=terminal,
        stderr=subprocess.PIPE,
        text=True,
        cwd=tmp_path,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.write(keyboard, b"6\noops\n2\n")
        next(line for line in process.stderr if line.startswith("3/"))
        process.send_signal(signal.SIGINT)
        process.stderr.read()
    os.close(keyboard)
    os.close(terminal)
    assert process.returncode == 0
    assert "2 ratings" in load_reader(tmp_path / "me.json").description


def test_show_lists_the_shipped_readers(run_tactful):
    names = [line.split()[0] for line in run_tactful("show", "reader").stdout.splitlines()]
    assert (names[:2], len(names)) == (["default", "average"], 7)


def test_show_sets_weights_beside_the_averages_and_keeps_escapes_out(run_tactful, tmp_path):
    document = {"name": "[red]\x1b]0;x\x07", "intercept": 0, "offsets": {"Gratitude": -0.5}}
    (tmp_path / "me.json").write_text(json.dumps(document))
    shown = run_tactful("show", "reader", "me.json").stdout
    assert shown.startswith("[red]]0;x\n")
    assert ["Gratitude", "0.49", "0.99", "-0.50"] in [line.split() for line in shown.splitlines()]


def test_a_missing_rating_is_left_out_and_a_name_in_two_forms_is_one(fit, tmp_path):
    rows = ["Go.,-3,Zo\u00eb", "Thanks!,3,Zoe\u0308", *(f"Hi.,{cell},Zoë" for cell in ("n/a", "#N/A", "-"))]
    done = fit("\n".join(["text,rating,rater", *rows]), "-o", "team", "--by", "rater")
    assert "3, from line 4" in done.stderr and len(list((tmp_path / "team").iterdir())) == 1
