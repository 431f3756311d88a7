import json
import pickle
from pathlib import Path

import pytest

import tactful
from tactful._api import rewriter_for
from tactful.text.edits import apply_edits

STYLE = {"prefer": {"ticket": "case"}, "forbid": ["lifetime"], "max-emoji": 0, "max-apologies": 1}


def test_a_rewrite_mends_what_it_can_and_points_at_the_rest():
    text = "Sorry for the wait. Sorry again! Send me the ticket 🎉 It has a lifetime warranty."
    result = tactful.rewrite(text, style=STYLE, engine="edits", alternatives=2)
    assert result.text == text and "the case" in result.rewrite and result.rewrite.count("Sorry") == 1
    assert all(apply_edits(text, each.edits) == each.rewrite for each in (result, *result.alternatives))
    assert [text[each.start : each.end] for each in result.warnings if each.code == "style"] == ["lifetime"]
    assert result.before == tactful.rewrite(text, engine="edits").before


@pytest.mark.parametrize("options", [{}, {"domain": {"phrases": ["I'm sorry,"]}}])
def test_a_rewrite_adds_nothing_that_the_style_rules_out(options):
    text, style = "We don't have it in red. Send me the size.", {"forbid": ["please"], "max-apologies": 0}
    assert "please" in tactful.rewrite(text, **options).rewrite.lower()
    rewrite = tactful.rewrite(text, style=style, **options).rewrite.lower()
    assert "please" not in rewrite and "sorry" not in rewrite


def test_a_rewrite_comes_down_into_the_range():
    text = "Hi, could you please sign it? Thank you so much, I really appreciate it!"
    result = tactful.rewrite(text, style={"politeness": [-0.3, 0.8]})
    assert result.after <= 0.8 < result.before


def test_the_nearest_settings_hold_but_not_for_kept_terms_or_the_papers_preset(tmp_path, monkeypatch):
    (tmp_path / ".tactful.toml").write_text('[style.prefer]\nticket = "case"')
    monkeypatch.chdir(tmp_path)
    text = "The ticket is open."
    assert pickle.loads(pickle.dumps(rewriter_for(None, {})))(text).rewrite == "The case is open."
    assert tactful.check(text).verdict == "revise"
    for options in ({"keep": "ticket"}, {"preset": "paper"}, {"style": {}}):
        assert "ticket" in tactful.rewrite(text, **options).rewrite


def test_a_draft_from_eight_replies_passes_them_and_not_slang(run_tactful, tmp_path):
    replies = (Path(__file__).parents[2] / "docs/examples/good.txt").read_text().splitlines()
    done = run_tactful("fit", "style", "--input-format", "lines", "-o", "a.toml", stdin="\n".join(replies))
    assert done.returncode == 0 and len(replies) == 8
    verdicts = [
        tactful.check(text, style=tmp_path / "a.toml").verdict for text in (*replies, "yo! no stress lol")
    ]
    assert verdicts == ["pass"] * 8 + ["revise"]
    assert "would be lost" in run_tactful("fit", "style", "-o", "a.toml").stderr


def test_too_few_replies_are_refused():
    from tactful.checking.drafting import draft_style

    with pytest.raises(tactful.TactfulError, match="there are 1"):
        draft_style(["Thanks for waiting.", "Merci pour votre patience, nous sommes là."])


def test_rewriting_a_domain_changes_only_its_responses(run_tactful, tmp_path):
    text = (
        'version: "3.1"  # Send me the file.\r\nslots:\r\n  a: {initial_value: Send me the file.}\r\n'
        "responses:\r\n  utter_a:\r\n  - text: '%s'\r\n    buttons: [{title: Cancel my order}]\r\n"
    )
    (tmp_path / "domain.yml").write_bytes((text % "Enter your {kind} number.").encode("utf-16"))
    assert run_tactful("rewrite", "-i", "domain.yml", "-o", "domain.yml", "--engine", "edits").returncode == 0
    assert (tmp_path / "domain.yml").read_bytes() == (text % "Please enter your {kind} number.").encode(
        "utf-16"
    )


def test_rewriting_nested_json_changes_only_its_messages(run_tactful, tmp_path):
    def catalogue(text):
        return json.dumps({"form": {"message": text, "button": "Delete account", "size": 1.50}}, indent=3)

    (tmp_path / "en.json").write_text(catalogue("Enter your order number."))
    done = run_tactful("rewrite", "-i", "en.json", "--engine", "edits")
    assert done.stdout == catalogue("Please enter your order number.")
