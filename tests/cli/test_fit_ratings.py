import json

import pytest
from typer.testing import CliRunner

from tactful.cli import build_app
from tactful.errors import TactfulError

RATINGS = """item,rater,rating,control,machine_generated
memo,ann,7,,yes
memo,bo,6,,yes
memo,cy,5,,no
memo,spam,1,,no
chat,ann,1,,
chat,bo,2,,
chat,cy,3,,
noise,ann,I cannot tell,,
noise,bo,4,,
noise,cy,,,
""" + "".join(f"gold{n},spam,2,formal,\n" for n in range(10))


@pytest.fixture
def fit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, *options):
        (tmp_path / "in.csv").write_text(content)
        arguments = ["fit", "ratings", "-i", "in.csv", "-o", "out.csv", *options]
        return CliRunner().invoke(build_app(), arguments, catch_exceptions=False).stdout

    return run


def test_writes_the_means_and_says_what_was_dropped(run_tactful, tmp_path):
    done = run_tactful("fit", "ratings", "-o", "out.jsonl", stdin=RATINGS)
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(row["item"], row["mean"], row["machine_generated"]) for row in rows] == [
        ("memo", 2, True),
        ("chat", -2, False),
    ]
    assert "Kept 2 of 13 items and 6 of 20 ratings" in done.stdout
    assert "ICC of the mean       0.96" in done.stdout
    assert "'spam' at task 11; 0 of 10 right" in done.stdout
    assert '1 "I cannot tell" (line 9)' in done.stdout


def test_the_json_report_lists_every_dropped_rating(fit):
    report = json.loads(
        fit(RATINGS.replace("rater", "Worker Id"), "--rater", "worker_id", "--report", "json")
    )
    reasons = {rating["line"]: rating["reason"] for rating in report["dropped_ratings"]}
    assert len(reasons) == 14
    assert [reasons[line] for line in (5, 9, 10, 11)] == [
        "rejected-rater",
        "cannot-tell",
        "too-few-ratings",
        "blank",
    ]


def test_a_rater_spelled_two_ways_gets_a_warning(run_tactful):
    done = run_tactful("fit", "ratings", "-o", "out.csv", stdin=RATINGS.replace("memo,spam", "memo,Spam."))
    assert done.returncode == 0
    assert "'Spam.' and 'spam' count as different raters" in done.stderr


def test_a_task_column_counts_tasks_and_not_rows(fit):
    rows = "".join(f"gold{n},spam,2,formal,{n // 4}\n" for n in range(40))
    report = json.loads(fit("item,rater,rating,control,task\n" + rows, "--report", "json"))
    assert report["raters"] == [
        {"rater": "spam", "tasks": 10, "controls": 40, "correct": 0, "rejected_at_task": None}
    ]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("item,rater,rating\n", [], "has no ratings"),
        ("item,rater,score\na,b,1\n", [], "no column named 'rating'.*--rating"),
        ("item,rater,rating\na,b,-2\n", [], "Line 2: the rating -2 is not from 1 to 7"),
        ("item,rater,rating\na,b,high\n", [], "line 2: 'high'"),
        ("item,rater,rating\na,,3\n", [], "line 2: 'rater' is empty"),
        ("item,rater,rating,control\na,b,3,yes\n", [], "Write formal or informal"),
        ("item,rater,rating,machine\na,b,3,perhaps\n", [], "Write yes or no"),
        (RATINGS, ["--report", "html"], "--report text or"),
        (RATINGS, ["-o", "in.csv"], "would overwrite"),
    ],
)
def test_bad_input_is_explained_and_leaves_no_file(fit, tmp_path, content, options, message):
    with pytest.raises(TactfulError, match=message):
        fit(content, *options)
    assert not (tmp_path / "out.csv").exists()


def test_a_name_in_two_unicode_forms_is_one_rater(fit):
    table = "item,rater,rating\na,Zo\u00eb,1\nb,{},5\na,bo,2\nb,bo,6\n"
    assert fit(table.format("Zoe\u0308")) == fit(table.format("Zo\u00eb"))
