"""The pipeline, with a proposer of sentences whose wordings are scripted."""

import subprocess
import sys
from dataclasses import dataclass, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tactful
from tactful._api import rewriter_for
from tactful.measure.notices import Notice
from tactful.rewriting import proposers
from tactful.rewriting.proposal import Proposal
from tactful.text.edits import Edit, apply_edits

BLAME, MENDED = "You screwed up the 12 invoices.", "The 12 invoices are wrong."


@dataclass
class Scripted:
    """For each sentence, wordings from the cheapest up. An empty one drops the sentence."""

    wordings: dict
    stage, is_cheap = "sentences", True

    def propose(self, source, aim):
        for sentence in source.message.sentences:
            own = self.wordings.get(source.message.text[sentence.start : sentence.end], [])
            for cost, wording in reversed(list(enumerate(own))):
                if isinstance(wording, Notice):
                    yield wording
                elif isinstance(wording, Edit):
                    yield Proposal(source, [wording], cost, sentence)
                elif wording:
                    yield Proposal.rewording(source, sentence, wording, "Drops the blame", cost)
                else:
                    yield Proposal.removal(source, sentence, "Only hurts", cost)


def rewrite(text, wordings, to="direct"):
    plain = rewriter_for(to, {"engine": "edits"})
    result = replace(plain, proposers=(Scripted(wordings), *plain.proposers))(text)
    assert apply_edits(text, result.edits) == result.rewrite
    return result


def test_the_cheapest_wording_that_passes_the_checks_is_taken():
    wordings = ["The 13 invoices are wrong.", MENDED, "The 12 invoices need another look."]
    result = rewrite(f"It is late.  {BLAME}\n", {BLAME: wordings})
    assert result.rewrite == f"It is late.  {MENDED}\n"
    assert {(edit.kind, edit.group, edit.reason) for edit in result.edits} == {
        ("rewording", 0, "Drops the blame")
    }


def test_a_sentence_stays_if_nothing_passes_and_a_proposer_can_warn():
    notice = Notice("reword", "This stings.", 4, 14)
    result = rewrite(BLAME, {BLAME: ["The invoices are wrong.", notice]})
    assert result.rewrite == BLAME and notice in result.warnings


def test_the_planner_takes_the_reworded_message_the_rest_of_the_way():
    text = f"{BLAME} It is late. Send new ones by 5pm."
    result = rewrite(text, {BLAME: [MENDED]}, "very-polite")
    assert (
        result.rewrite == tactful.rewrite(text.replace(BLAME, MENDED), "very-polite", engine="edits").rewrite
    )
    request = [edit for edit in result.edits if edit.start > len(BLAME)]
    assert request and {edit.kind for edit in request} == {"marker"}
    assert apply_edits(text, [edit for edit in result.edits if edit.group == 0]).endswith(
        " It is late. Send new ones by 5pm."
    )


def test_markers_in_a_reworded_sentence_share_its_group():
    text = "Stop whining and pay the bill."
    result = rewrite(text, {text: ["Pay the invoice."]}, "polite")
    assert "please" in result.rewrite.lower() and len(result.edits) > 1
    assert {edit.group for edit in result.edits} == {0}


def test_a_proposal_cannot_reach_into_another_sentence():
    text = "It is late. It is wet."
    assert rewrite(text, {"It is late.": [Edit(18, 21, "dry", "Strays", "rewording")]}).rewrite == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("What a joke. It is late.", "It is late."),
        ("It is late. What a joke. Grow up.", "It is late."),
        ("It is late. What a joke. Grow up. It is wet.", "It is late. It is wet."),
        ("What a joke.", "What a joke."),
        ("What a joke. Grow up.", "What a joke. Grow up."),
    ],
)
def test_sentences_are_dropped_unless_nothing_would_be_left(text, left):
    result = rewrite(text, {"What a joke.": [""], "Grow up.": [""]})
    assert result.rewrite == left and all(edit.kind == "removal" for edit in result.edits)


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([BLAME, "What a joke.", "Send it.", "It is late."]), min_size=1, max_size=4),
    st.sampled_from([" ", "\n", "\r\n\r\n"]),
    st.sampled_from(["direct", "polite"]),
)
def test_each_group_can_be_applied_alone(sentences, gap, to):
    text = gap.join(sentences)
    result = rewrite(text, {BLAME: [MENDED], "What a joke.": [""]}, to)
    assert "screwed" not in result.rewrite
    for group in {edit.group for edit in result.edits}:
        partly = apply_edits(text, [edit for edit in result.edits if edit.group == group])
        assert partly.count("screwed") + partly.count("are wrong") == sentences.count(BLAME)


def test_a_new_proposer_is_one_file(tmp_path, monkeypatch):
    (tmp_path / "calming.py").write_text(
        "from tactful.rewriting.proposal import Proposal\n"
        "class Calming:\n"
        "    stage, is_cheap = 'sentences', False\n"
        "    def propose(self, source, aim):\n"
        f"        yield Proposal.rewording(source, source.message.sentences[0], {MENDED!r}, 'Calms', 0)\n"
        "def proposer(engine, planner):\n"
        "    return Calming() if engine == 'calming' else None\n"
    )
    monkeypatch.setattr(proposers, "__path__", [*proposers.__path__, str(tmp_path)])
    assert tactful.rewrite(BLAME, "direct", engine="calming").rewrite == MENDED
    assert tactful.rewrite(BLAME, "direct", engine="edits").rewrite == BLAME


@pytest.mark.parametrize(("options", "loads"), [("", False), ("--preset paper", True)])
def test_a_default_score_or_rewrite_loads_no_paper(options, loads):
    script = f"""
import sys, tactful
from tactful.cli import build_app
tactful.score("Send it."), tactful.rewrite("Send it."), tactful.wrap_bot(lambda text: "Send it.")("Hi")
for command in ("score", "rewrite {options}"):
    build_app()([*command.split(), "Send it."], standalone_mode=False)
print("\\n", "tactful.papers" in sys.modules)
"""
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert shown.split()[-1] == str(loads)
