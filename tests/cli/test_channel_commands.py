import json

import pytest

from tactful.channels.channel_files import load_channel

PAIRS = "Text;Back translation\n" + "Could you sign it? Thanks!;Can you sign it? Thanks!\n" * 5


def test_fit_on_ready_pairs_then_show(run_tactful, tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS + "Thanks!;\nHi.;Hi.\n")
    done = run_tactful("fit", "channel", "-i", "pairs.csv", "-o", "mine.json")
    assert "no back-translation: 1, the first on line 7" in done.stderr
    assert json.loads((tmp_path / "mine.json").read_text())["at_risk"] == ["Subjunctive"]
    rows = [
        " ".join(line.split()) for line in run_tactful("show", "channel", "mine.json").stdout.splitlines()
    ]
    assert rows[3:5] == ["Subjunctive 0.0% 5 at risk", "Gratitude 100.0% 5 safe"]
    assert "Greeting - 1 unknown" in rows


@pytest.mark.needs_program("apertium")
def test_the_spanish_preset_is_what_the_command_fits(run_tactful, tmp_path):
    run_tactful("fit", "channel", "--translator", "apertium:spa", "-o", "es.json")
    fitted, preset = load_channel(tmp_path / "es.json"), load_channel("english-spanish")
    assert fitted.counts == preset.counts, "Fit the preset again, as docs/channels.md says."
    # Another release of the language pair may translate a few probes differently.
    assert fitted.survival == pytest.approx(preset.survival, abs=0.2)
    assert fitted.wordings == pytest.approx(preset.wordings, abs=0.34)


@pytest.mark.needs_program("apertium")
def test_fit_on_the_users_probes(run_tactful, tmp_path):
    (tmp_path / "mine.txt").write_text("".join(f"Hello, I have {n} dogs.\n" for n in range(2, 8)))
    run_tactful("fit", "channel", "--translator", "apertium:spa", "-i", "mine.txt", "-o", "es.json")
    channel = load_channel(tmp_path / "es.json")
    assert (channel.survival, channel.counts["Greeting"]) == ({"Greeting": 1.0}, 6)


@pytest.mark.parametrize(
    ("content", "arguments", "said"),
    [
        (PAIRS, "-o c.json", "Name a translator"),
        (PAIRS, "-i in.csv -o in.csv", "also the input"),
        (PAIRS, "-i in.csv -o absent/c.json", "a folder that exists"),
        (PAIRS, "-i in.csv -o c.json --translator babel:de", "does not name a translator"),
        ("text\nHello.\n", "-i in.csv -o c.json", "no column named 'back_translation'"),
        ("back_translation\nHello.\n", "-i in.csv -o c.json", "column of originals"),
        ("text,back_translation\n", "-i in.csv -o c.json", "no messages"),
    ],
)
def test_bad_input_writes_nothing(run_tactful, tmp_path, content, arguments, said):
    (tmp_path / "in.csv").write_text(content)
    done = run_tactful("fit", "channel", *arguments.split())
    assert done.returncode == 2 and said in done.stderr
    assert (tmp_path / "in.csv").read_text() == content and not (tmp_path / "c.json").exists()


def test_show_lists_the_presets(run_tactful):
    lines = run_tactful("show", "channel").stdout.splitlines()
    assert [line.partition(":")[0] for line in lines] == ["english-chinese", "english-spanish"]


def test_a_description_stays_text(run_tactful, tmp_path):
    (tmp_path / "c.json").write_text(json.dumps({"at_risk": [], "description": "\x1b]0;x\x07[bold]\ud83d"}))
    assert run_tactful("show", "channel", "c.json").stdout.startswith("c: ]0;x[bold]\n")
