import pytest

from benchmarks.agents import rewriters, tables
from benchmarks.agents.facts import changes_fact, changes_number
from benchmarks.agents.rewrite_scores import scenario_of
from benchmarks.agents.setups import filled
from benchmarks.pages import with_tables
from tactful.datasets.messages import enron_test_sentences
from tactful.datasets.parsing import read_lines
from tactful.papers.tag_and_generate.model import Tag
from tactful.text.message import Message

REPLY = "It's a light blue tank top by Yogi Fit, in XL, at $24.99."


@pytest.mark.needs_data
@pytest.mark.parametrize(
    ("output", "changed"),
    [
        (f"Sure! {REPLY} I'm glad to help.", False),
        (REPLY.replace("XL", "L"), True),
        (REPLY.replace("$", ""), True),
        (REPLY.replace("Yogi", "Yogi please"), True),
        (REPLY.replace("light ", ""), True),
        (f"{REPLY} And jackets.", True),
    ],
)
def test_changed_facts(output, changed):
    assert changes_fact(REPLY, output) == changed


@pytest.mark.needs_data
def test_the_published_enron_outputs_change_nine_numbers():
    outputs = read_lines("enron-politeness", "paper-outputs/output.txt")
    assert sum(map(changes_number, enron_test_sentences(), outputs)) == 9


@pytest.mark.needs_data
def test_the_sample_is_of_whole_conversations_and_its_outputs_can_be_read_again(tmp_path):
    sample = rewriters.conversations("dev", 30)
    following = rewriters.conversations("dev", len(sample) + 1)
    assert sample[0].opens_conversation and following[len(sample)].opens_conversation
    rewriters.write_outputs(lambda found: [e.reply.upper() for e in found], sample, tmp_path / "loud.jsonl")
    outputs, replies = rewriters.read_outputs(tmp_path / "loud.jsonl")
    assert replies == [exchange.reply for exchange in sample]
    assert outputs == [reply.upper() for reply in replies]


@pytest.mark.parametrize(
    ("words", "pol", "scenario"),
    [
        (16, 55, "SN"),
        (17, 55, "MN"),
        (33, 55, "L"),
        (16, 39, "SR"),
        (32, 0, "MR"),
        (33, 0, None),
        (9, 60, None),
    ],
)
def test_scenarios(words, pol, scenario):
    assert scenario_of("word " * words, pol) == scenario


@pytest.mark.parametrize(
    ("text", "gap", "fill", "output"),
    [
        ("That is it.", 0, "sure,", "Sure, that is it."),
        ("I see. Take it", 3, "please", "I see. Please take it"),
        ("Done.", 2, "thanks!", "Done. Thanks!"),
        ("call me .", 2, ", thanks", "call me , thanks ."),
    ],
)
def test_a_raw_fill_is_fitted_only_in_case_and_spacing(text, gap, fill, output):
    assert filled(Message.parse(text), [Tag(gap, 1.0, (fill,))]) == output


def test_a_missing_row_is_shown_as_missing():
    table = tables.build_tables({"rw-mixed": {"bleu": 50.04}})["1"]
    assert "| RW-Mixed | 50.0 (87.8) | missing (87.2) |" in table
    assert "| Default engine | missing |" in table


def test_the_page_holds_the_recorded_figures():
    page = tables.PAGE.read_text(encoding="utf-8")
    built = tables.build_tables(tables.read_results())
    assert [name for name, table in built.items() if table not in page] == []
    assert with_tables(page, built) == page
