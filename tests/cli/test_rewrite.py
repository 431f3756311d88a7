import csv
import json
from importlib.metadata import version

from rich.console import Console

import tactful
from tactful.cli.views.rewrite import rewrite_view


def test_piped_it_prints_the_text_alone(run_tactful):
    done = run_tactful("rewrite", "Send me the Q3 report by 5pm.")
    assert (done.returncode, done.stdout) == (0, "Could you please send me the Q3 report by 5pm?\n")


def test_standard_input_is_one_message(run_tactful):
    done = run_tactful("rewrite", "--to", "direct", stdin="Hi Ann,\n\nCould you please sign it?\n")
    assert done.stdout == "Hi Ann,\n\nSign it.\n"


def test_a_record_has_the_documented_fields(run_tactful, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"id": "007", "text": "Send it."}\nnot json\n{"text": "Fix it."}\n')
    done = run_tactful("rewrite", "-i", "in.jsonl", "--format", "jsonl", "--alternatives", "1")
    first, bad, last = map(json.loads, done.stdout.splitlines())
    assert list(first) == [
        "id",
        "text",
        "rewrite",
        "edits",
        "target",
        "before",
        "after",
        "status",
        "ready",
        "warnings",
        "alternatives",
        "skipped",
    ]
    assert list(first["edits"][0]) == ["start", "end", "replacement", "reason", "kind", "group"]
    assert "error" in bad and last["edits"]
    assert done.returncode == 2 and "line 2" in done.stderr


def test_csv_keeps_quotes_and_blank_cells(run_tactful, tmp_path):
    (tmp_path / "in.csv").write_text('id,text\n1,"Cancel the ""Pro"" plan for me."\n2,\n3,NA\n')
    assert run_tactful("rewrite", "-i", "in.csv", "-o", "out.csv").returncode == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        first, *rest = (row["rewrite"] for row in csv.DictReader(stream))
    assert 'cancel the "Pro" plan' in first and rest == ["", "NA"]


def test_bad_usage_exits_with_2(run_tactful):
    done = run_tactful("rewrite", "Send it.", "--to", "nice")
    assert done.returncode == 2 and "very-polite" in done.stderr


def test_the_terminal_view_gives_reasons_and_keeps_markup_as_text():
    console = Console(record=True, width=120)
    console.print(
        rewrite_view(tactful.rewrite("Send me the [bold]damn[/bold] report.\x1b[2J", alternatives=1))
    )
    shown = console.export_text()
    assert "[bold]" in shown and "\x1b" not in shown
    assert "Asks instead of telling" in shown and "Politeness after" in shown and "Alternatives" in shown


def test_the_version(run_tactful):
    assert run_tactful("--version").stdout == f"tactful {version('tactful')}\n"
