import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tactful.checking.formats import suffixes
from tactful.checking.settings import Settings
from tactful.checking.walking import files_under
from tactful.files.yaml_nodes import load_yaml

ROOT = Path(__file__).parents[2]


@pytest.fixture
def project(tmp_path):
    for name in ("docs/a, b.md", "docs/old/c.md", "node_modules/d.md", ".git/e.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Fix your damn config, 100%.\n")
    (tmp_path / "pyproject.toml").write_text('[tool.tactful.check]\nexclude = ["docs/old"]\n')
    return tmp_path


def test_findings_in_each_format_and_then_fixed(run_tactful, project):
    done = run_tactful("check", ".", "--engine", "edits")
    assert done.returncode == 1
    assert re.fullmatch(
        r'docs/a, b\.md:1:10: rude: .* Swears\. Try: "Please fix your config.*\n', done.stdout
    )
    (record,) = json.loads(run_tactful("check", ".", "--format", "json").stdout)
    assert (record["line"], record["column"], record["end_column"], record["strategy"]) == (
        1,
        10,
        14,
        "Swearing",
    )
    annotation = run_tactful("check", ".", "--format", "github").stdout
    assert annotation.startswith("::error file=docs/a%2C b.md,line=1,") and "100%25" in annotation
    assert run_tactful("check", ".", "--fix").returncode == 0
    assert (project / "docs/a, b.md").read_text() == "Please fix your config, 100%.\n"
    assert "damn" in (project / "docs/old/c.md").read_text()


def test_a_bad_file_does_not_hide_the_others(run_tactful, project):
    (project / "broken.json").write_text("{")
    done = run_tactful("check", ".")
    assert done.returncode == 2 and "broken.json, line 1" in done.stderr and "Swears" in done.stdout


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("alow = []", "Did you mean 'allow'"),
        ("blunt-below = 9", "from -3 to 3"),
        ("allow = [", "not valid TOML"),
    ],
)
def test_a_slip_in_the_settings_is_named(run_tactful, project, settings, cause):
    (project / ".tactful.toml").write_text(settings, encoding="utf-8-sig")
    done = run_tactful("check", ".")
    assert done.returncode == 2 and cause in done.stderr


def test_the_hook_and_a_folder_give_the_same_files(tmp_path):
    (hook,) = load_yaml((ROOT / ".pre-commit-hooks.yaml").read_text(), "hooks")[0].plain()
    names = [f"values/a{suffix}" for suffix in suffixes()]
    names += [
        "a.py",
        ".eslintrc.json",
        "tsconfig.app.json",
        ".github/a.md",
        "node_modules/a.md",
        "pnpm-lock.yaml",
    ]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    hooked = {
        name for name in names if re.search(hook["files"], name) and not re.search(hook["exclude"], name)
    }
    assert hooked == {file.relative_to(tmp_path).as_posix() for file in files_under([tmp_path], Settings())}
    assert hook["entry"] == "tactful check" and "tsconfig.app.json" in hooked


def test_other_xml_is_passed_over_in_a_folder_and_refused_by_name(run_tactful, tmp_path):
    (tmp_path / "pom.xml").write_text("<project>You are an idiot.</project>")
    assert run_tactful("check", ".").returncode == 0
    done = run_tactful("check", "pom.xml")
    assert done.returncode == 2 and "Android" in done.stderr


def test_findings_fail_the_run_though_nobody_reads_them(project):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "tactful", "check", "docs"], cwd=project, stdout=writing)
    os.close(writing)
    assert done.returncode == 1


def test_a_baseline_lets_only_new_findings_fail(run_tactful, project):
    known = ("check", "docs", "--baseline", "known.json")
    assert run_tactful(*known, "--update-baseline").returncode == 0
    page = project / "docs/a, b.md"
    page.write_text("# Moved\n\nFix your damn\nconfig, 100%.\n\nFix your damn config, 100%.\n")
    done = run_tactful(*known)
    assert done.returncode == 1 and re.fullmatch(r"docs/a, b.md:6:.*\n", done.stdout)
    assert "damn" not in (project / "known.json").read_text()


def test_one_reply_on_standard_input(run_tactful, tmp_path):
    (tmp_path / ".tactful.toml").write_text('[style]\nforbid = ["lifetime"]\n')
    done = run_tactful("check", "-", stdin="It has a lifetime warranty.\n")
    record = json.loads(done.stdout)
    assert (done.returncode, record["verdict"], record["findings"][0]["rule"]) == (1, "block", "forbid")
    assert "lifetime" in record["feedback"]
    done = run_tactful("check", "-", "--format", "text", "--style", "code-review", stdin="It has a lifetime.")
    assert (done.returncode, done.stdout) == (0, "pass\n")
