import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful import TactfulError
from tactful.checking.baseline import Baseline
from tactful.checking.documents import Document, check_document
from tactful.checking.settings import Settings, load_settings, settings_for
from tactful.checking.style import Style, shipped_style, style_names
from tactful.text.edits import apply_edits


def found(text, **style):
    findings = check_document(text, "message", settings_for(style, Settings()), engine="edits")
    return [(each.rule, text[each.start : each.end], each.suggestion) for each in findings]


def test_a_forbidden_phrase_is_found_as_typed_but_not_in_code():
    assert found("It has a Lifetime  warranty.", forbid=["lifetime warranty"])[0][:2] == (
        "forbid",
        "Lifetime  warranty",
    )
    assert found("The field is `lifetime`, and lifetimes vary.", forbid=["lifetime"]) == []


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("We have opened a ticket.", "We have opened an enquiry."),
        ("Ticket 12 is on Github.", "Enquiry 12 is on GitHub."),
        ("The ticket's number is 4.", "The enquiry's number is 4."),
        ("Your gift card is on GitHub.", None),
        ("It is simply a form.", "It is a form."),
    ],
)
def test_a_preferred_phrase_takes_the_others_place(text, suggestion):
    prefer = {"ticket": "enquiry", "github": "GitHub", "card": "gift card", "simply": ""}
    assert {each[2] for each in found(text, prefer=prefer)} == ({suggestion} if suggestion else set())


def test_apologies_past_the_limit_are_cut_unless_they_say_something():
    text = "Sorry for the wait. Sorry again! Sorry, the shop is shut. I'm sorry that it costs $5."
    assert [each[2] for each in found(text, max_apologies=1)] == ["", "The shop is shut.", None]
    assert found("I'm so sorry to hear that. I'm sorry for your loss.", max_apologies=0) == []


def test_emoji_are_counted_as_they_are_seen():
    assert found("It has shipped 👍🏽 to the family 👨‍👩‍👧 in 🇬🇧", max_emoji=3) == []
    assert found("It has shipped 🎉🎉🎉", max_emoji=1) == [("max-emoji", "🎉🎉🎉", "It has shipped 🎉")]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("yo! no stress lol, we gotchu 😎", "formality"),
        (
            "Thank you so much, we truly appreciate it! Could you please sign here? Thanks again!",
            "politeness",
        ),
        ("Your order has shipped, and should arrive on Monday.", None),
    ],
)
def test_too_much_and_too_little_are_both_findings(text, rule):
    rules = [each[0] for each in found(text, formality=[-1.2, 2], politeness=[-1, 0.9])]
    assert rule in rules if rule else not rules


@given(
    st.lists(
        st.sampled_from(["Sorry again!", "It ships today.", "Sorry, it is a ticket 🎉"]),
        min_size=1,
        max_size=5,
    )
)
def test_what_is_fixed_passes(sentences):
    settings = Settings(style=Style(prefer=(("ticket", "case"),), max_apologies=1, max_emoji=0))
    document = Document(" ".join(sentences), "message", settings, engine="edits")
    text = apply_edits(document.text, document.fixes(document.passages[0])[0])
    assert not check_document(text, "message", settings) and text == " ".join(text.split())


@pytest.mark.parametrize(
    ("name", "check", "style"),
    [
        (".tactful.toml", "", "[style]"),
        ("pyproject.toml", "[tool.tactful.check]", "[tool.tactful.style]"),
        ("pyproject.toml", "[tool.tactful.check]", "[tool.tactful.check.style]"),
    ],
)
def test_a_style_extends_a_shipped_one(tmp_path, name, check, style):
    lines = [check, 'allow = ["a"]', style, 'extends = "support"', 'forbid = ["b"]', "max_emoji = 0"]
    (tmp_path / name).write_text("\n".join(lines))
    settings = load_settings(near=tmp_path / "docs")
    assert (settings.allow, settings.style.max_emoji, settings.style.admissions) == (("a",), 0, False)
    assert settings.style.forbid == (*shipped_style("support").forbid, "b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[style]\nmax-apologys = 1", "'max-apologys'. Did you mean 'max-apologies'"),
        ("[stile]\nmax-emoji = 1", "Did you mean 'style'"),
        ("forbid = []", r"Move it under \[style\]"),
        ("[style]\nallow = []", r"Move it above \[style\]"),
        ("[style]\nformality = [2, 1]", "'formality' must be two numbers"),
        ("[style]\nmax-emoji = true", "'max-emoji' must be a whole number"),
        ('[style]\nprefer = ["a"]', "'prefer' must be a table"),
        ('[style]\nforbid = [""]', "'forbid' must be a list"),
        ('[style]\nextends = "suport"', "Did you mean 'support'"),
    ],
)
def test_a_slip_names_the_key_and_the_remedy(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(TactfulError, match=cause):
        load_settings(tmp_path / "a.toml")


def test_every_shipped_style_loads():
    assert len({shipped_style(name) for name in style_names()}) == 3


def test_a_baseline_of_format_1_opens_and_a_newer_one_is_refused(tmp_path):
    findings = check_document("It is cheap.", "message", Settings(style=Style(forbid=("cheap",))))
    stored = '{"kind": "baseline", "format": %d, "files": {"docs/a.md": ["forbid edba74e04cdd80a5"]}}'
    (tmp_path / "b.json").write_text(stored % 1)
    baseline = Baseline(tmp_path / "b.json")
    assert (
        baseline.new_in(tmp_path / "docs/a.md", findings),
        baseline.new_in(tmp_path / "c.md", findings),
    ) == ([], findings)
    (tmp_path / "b.json").write_text(stored % 2)
    with pytest.raises(TactfulError, match="Upgrade"):
        Baseline(tmp_path / "b.json")
