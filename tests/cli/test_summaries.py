import csv
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from statistics import mean

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def chat(tmp_path):
    shutil.copy(DOCS / "examples" / "chat.txt", tmp_path)


def test_a_summary_as_text_and_as_a_page(run_tactful, tmp_path):
    lines = run_tactful("score", "-i", "chat.txt", "--by", "week", "--format", "text").stdout.splitlines()
    assert lines[0] == "chat.txt, column 'text'. 6 messages scored."
    assert [line.split()[:2] for line in lines[3:]] == [
        ["2025-03-10", "2"],
        ["2025-03-17", "4"],
        ["All", "6"],
    ]
    assert run_tactful("score", "-i", "chat.txt", "-o", "report.html").returncode == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Tone by sender" in page and page.count("</title></circle>") == 6


def test_a_summary_never_replaces_its_input(run_tactful, tmp_path):
    done = run_tactful("score", "-i", "chat.txt", "--by", "sender", "-o", "chat.txt")
    assert done.returncode == 2 and "is an input" in done.stderr


@pytest.mark.needs_program("Rscript")
def test_the_guides_recipe_for_r(run_tactful, tmp_path):
    guide = next(text for page in DOCS.glob("*.md") if "```r\n" in (text := page.read_text(encoding="utf-8")))
    command, script = re.search(r"tactful (score .*--flat.*)\n```\s*```r\n([^`]*)", guide).groups()
    assert run_tactful(*shlex.split(command)).returncode == 0
    said = subprocess.run(
        ["Rscript", "-"], input=script, cwd=tmp_path, capture_output=True, text=True, check=True
    )
    with (tmp_path / "scores.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["sender"] == "Pat"]
    assert all(f'"clarity": {row["rubric_clarity"]}' in row["rubric"] for row in rows)
    wanted = [mean(float(row[name]) for row in rows) for name in ("politeness", "rubric_clarity")]
    found = re.search(r"Pat +(\S+) +(\S+) +(\S+)", said.stdout).groups()
    assert list(map(float, found)) == pytest.approx([*wanted, 1 / 3], abs=1e-3)
