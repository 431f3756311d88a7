import csv
import json

import pytest
from rich.console import Console

from tactful.cli.views.restyle import restyle_view
from tactful.restyling import build_restyler

TABLE = """id,text,intent,style
007,"Hello, could you please cancel my order?",cancel,x
008,where is my parcel,track,y
"""
RASA = """version: "3.1"
nlu:
# Flights only.
- intent: book
  metadata: {team: air}
  examples: |
    - Could you please book a flight to [New York](city)?
    - i want the [Cheap One]{"entity": "fare", "value": "basic"} for a friend
- synonym: NYC
  examples: |
    - the big apple
"""


def test_piped_restyle_prints_the_text_alone(run_tactful):
    done = run_tactful("restyle", "--style", "minimal", stdin="Please cancel my order.\n")
    assert (done.returncode, done.stdout) == (0, "cancel order\n")


def test_match_reads_its_examples_from_a_file(run_tactful, tmp_path):
    (tmp_path / "like.txt").write_text("Could you please tell me where my parcel is?\n")
    done = run_tactful(
        "restyle", "cancel ordr", "--style", "match", "--like", "like.txt", "--format", "jsonl"
    )
    assert "cancel my order" in json.loads(done.stdout)["rewrite"]


def test_the_terminal_view_shows_the_text_the_edits_and_the_scores():
    console = Console(width=100)
    with console.capture() as shown:
        console.print(restyle_view(build_restyler("minimal")("Please cancel my [red] order.")))
    assert shown.get().startswith("cancel [red] order\n")
    assert all(word in shown.get() for word in ("Drops a courtesy", "Fluency", "Target"))


def test_augment_keeps_columns_and_gives_the_same_in_any_process(run_tactful, tmp_path):
    (tmp_path / "in.csv").write_text(TABLE)
    for name, hash_seed in (("a.csv", "1"), ("b.csv", "2")):
        done = run_tactful("augment", "-i", "in.csv", "-o", name, env={"PYTHONHASHSEED": hash_seed})
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["style"] for row in rows] == ["original", "minimal", "enriched"] * 2
    assert {(r["id"], r["intent"], r["input_style"]) for r in rows} == {
        ("007", "cancel", "x"),
        ("008", "track", "y"),
    }
    assert rows[1]["text"] == "cancel order?"
    [minimal] = [line.split() for line in done.stdout.splitlines() if line.startswith("D2")]
    assert minimal[2] == "2"
    assert minimal[3].startswith("-")


def test_rasa_yaml_only_gains_lines(run_tactful, tmp_path):
    (tmp_path / "nlu.yml").write_text(RASA)
    assert run_tactful("augment", "-i", "nlu.yml", "-o", "out.yml").returncode == 0
    written, original = (tmp_path / "out.yml").read_text().splitlines(), RASA.splitlines()
    assert [line for line in written if line in original] == original
    added = [line for line in written if line not in original]
    assert sum("[New York](city)" in line for line in added) == 2
    assert sum('[Cheap One]{"entity": "fare", "value": "basic"}' in line for line in added) == 2
    assert len(added) == 4


def test_a_table_becomes_rasa_yaml_in_the_chosen_styles(run_tactful, tmp_path):
    (tmp_path / "in.csv").write_text("q,topic\nPlease cancel my order.,cancel\n")
    run_tactful(
        "augment", "-i", "in.csv", "--column", "q", "--label", "topic", "--styles", "minimal", "-o", "o.yml"
    )
    assert (tmp_path / "o.yml").read_text().endswith("- intent: cancel\n  examples: |\n    - cancel order\n")


@pytest.mark.parametrize(
    ("name", "content", "options", "said"),
    [
        ("in.csv", TABLE, ["--label", "topic"], "no column named 'topic'. Its columns are: 'id', 'text'"),
        ("in.csv", TABLE + "009,hello,,z\n", [], "line 4: 'intent' is empty"),
        ("in.csv", "text,label\n", [], "has no examples"),
        ("in.csv", TABLE, ["--styles", "terse"], "no style named 'terse'"),
        ("in.yml", "nlu:\n- intent: a\n examples: [\n", [], "in.yml, line 3"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run_tactful, tmp_path, name, content, options, said):
    (tmp_path / name).write_text(content)
    done = run_tactful("augment", "-i", name, "-o", "out.csv", *options)
    assert (done.returncode, (tmp_path / "out.csv").exists()) == (2, False)
    assert said in done.stderr
