from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from tactful.errors import TactfulError
from tactful.files.nlu_document import NluDocument, one_line
from tactful.files.tables import read_table, write_table
from tactful.text.annotations import find_annotations, same_annotations, without_annotations

SAMPLE = Path(__file__).parents[1] / "data" / "nlu.yml"
TYPED = SAMPLE.read_text()
LAYOUTS = [
    TYPED,
    TYPED.replace("\n", "\r\n"),
    "nlu:\n- intent: a\n  examples: |-\n    - one  \n\n    -two",
    'nlu:\n- intent: a\n  examples: "- one\\n- two"\n',
    "nlu:\n- intent: a\n  examples: >\n    - one\n\n    - two\n- intent: b\n  examples: |\n    - three\n",
    "nlu:\n- intent: a\n  examples:\n  - text: one\n    metadata:\n- intent: b\n  examples: |\n    - two\n",
    "nlu: [{intent: a, examples: [{text: one, metadata: {k: 1}}, {text: two}]}]",
    "nlu:\n  - intent: a\n    examples:\n      - one # first\n      - two\n",
    "nlu:\n- intent: a\n  examples:\n  -\n    metadata: &m {k: 1}\n    text: >\n      one\n      more\n",
]


def test_each_example_is_a_row():
    with read_table(SAMPLE) as table:
        rows = list(table)
    assert [row.line for row in rows] == [9, 11, 12, 13, 17, 22, 23]
    assert [row.fields["intent"] for row in rows] == ["book_flight"] * 4 + ["007"] * 3
    assert rows[1].fields["text"] == "Book me a seat to [the Big Apple](city:New York)."
    assert [row.fields["metadata"] for row in rows[4:]] == [
        {"sentiment": "neutral"},
        None,
        {"owner": "travel"},
    ]


def test_every_kind_of_annotation_is_found():
    texts = [example.text for example in NluDocument(TYPED, "nlu.yml").examples[:4]]
    assert [len(find_annotations(text)) for text in texts] == [1, 1, 1, 1]
    assert [without_annotations(text) for text in texts[1:]] == [
        "Book me a seat to the Big Apple.",
        "I would like to fly from San Jose, please.",
        "Cancel my gold card now.",
    ]


def test_adding_variants_leaves_every_other_line_as_typed():
    added = {0: ["flight to [Paris](city)"], 4: ["wheres my [blue bag](item)"]}
    assert NluDocument(TYPED, "nlu.yml").edited(added) == TYPED.replace(
        "for me?\n", "for me?\n    - flight to [Paris](city)\n"
    ).replace(
        "# checked\n",
        "# checked\n  - text: |\n      wheres my [blue bag](item)\n"
        "    metadata:\n      sentiment: neutral  # checked\n",
    )


def test_a_variant_that_damages_an_annotation_is_left_out():
    damaged = "flight to [paris](city)"
    assert NluDocument(TYPED, "nlu.yml").edited({0: [damaged, "flight", ""]}, {0: damaged}) == TYPED


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.sampled_from(LAYOUTS), st.text("ab -:#'\"&*|\\\n\t\x07\x85é😀", max_size=8), st.booleans())
def test_any_text_comes_back_under_its_intent_with_its_metadata(typed, extra, replace):
    document = NluDocument(typed, "nlu.yml")
    variants = [one_line(f"{extra} {example.text} {extra}") for example in document.examples]
    edited = document.edited(
        {index: [text] for index, text in enumerate(variants)}, dict(enumerate(variants)) if replace else {}
    )
    assert [(e.text, e.intent, e.metadata) for e in NluDocument(edited, "out.yml").examples] == [
        (text, example.intent, example.metadata)
        for example, variant in zip(document.examples, variants, strict=True)
        for text in (variant if replace else example.text, variant)
    ]
    before, after = (YAML(typ="safe", pure=True).load(text) for text in (typed, edited))
    for section in before["nlu"] + after["nlu"]:
        if "intent" in section:
            del section["examples"]
    assert before == after


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("intents:\n- greet\n", "line 1, column 1: it has no 'nlu' key"),
        ("nlu:\n  intent: a\n", "line 2, column 3: 'nlu' must be a list"),
        ("nlu:\n- intnet: a\n", "line 2, column 3: this entry has no intent"),
        ("nlu:\n- intent:\n  examples: |\n    - a\n", "line 2, .*has no name"),
        ("nlu:\n- intent: a\n  examples:\n  - note: b\n", "line 4, column 5: this example has no 'text'"),
        ("nlu:\n- intent: a\n  examples: |\n    - b\n   - c\n", "line 5, column 4: it is not valid YAML"),
        ("nlu: []\n---\nnlu: []\n", "line 3, .*one YAML document"),
    ],
)
def test_a_malformed_file_is_refused_with_the_place(typed, message):
    with pytest.raises(TactfulError, match=message):
        NluDocument(typed, "nlu.yml")


@pytest.mark.parametrize("entry", ["*e", "text: *t", "<<: *e"])
def test_an_example_that_is_an_alias_stays_as_typed(entry):
    typed = f"shared: &e {{text: &t one}}\nnlu:\n- intent: a\n  examples:\n  - {entry}\n  - two\n"
    edited = NluDocument(typed, "nlu.yml").edited({0: ["un"], 1: ["deux"]}, {0: "eins"})
    assert edited == f'{typed}  - "deux"\n'


def test_a_line_that_rasa_would_skip_is_noted():
    document = NluDocument("nlu:\n- intent: a\n  examples: |\n    - one\n    two\n", "nlu.yml")
    assert len(document.examples) == 1
    assert "line 5" in document.notes[0]


def test_rows_of_another_format_are_grouped_by_intent(tmp_path):
    with write_table(tmp_path / "out.yml") as writer:
        writer.write({"Text": "yes: #1\nplease", "Label": "yes"})
        writer.write({"Text": "bye", "Label": "leave", "id": "007"})
        writer.write({"Text": "sure", "Label": "yes"})
    assert YAML(typ="safe").load(tmp_path / "out.yml")["nlu"] == [
        {"intent": "yes", "examples": "- yes: #1 please\n- sure\n"},
        {"intent": "leave", "examples": [{"text": "bye\n", "metadata": {"id": "007"}}]},
    ]
    with (
        pytest.raises(TactfulError, match="column named 'intent'"),
        write_table(tmp_path / "no.yml") as writer,
    ):
        writer.write({"text": "hi"})


@pytest.mark.parametrize("command", ["rewrite --to very-polite", "restyle --style minimal --steps 2"])
def test_rewriting_a_file_changes_only_its_examples(run_tactful, tmp_path, command):
    assert run_tactful(*command.split(), "-i", SAMPLE, "-o", "out.yml").returncode == 0
    before, after = NluDocument(TYPED, "nlu.yml"), NluDocument((tmp_path / "out.yml").read_text(), "out.yml")
    pairs = list(zip(before.examples, after.examples, strict=True))
    assert sum(old.text != new.text for old, new in pairs) >= 6
    assert all(same_annotations(old.text, new.text) for old, new in pairs)
    lines = zip(TYPED.splitlines(), after.text.splitlines(), strict=True)
    assert {number for number, (old, new) in enumerate(lines, 1) if old != new} <= {9, 11, 12, 13, 18, 22, 23}


def test_scores_are_not_written_into_training_data(run_tactful, tmp_path):
    done = run_tactful("score", "--only", "strategies", "-i", SAMPLE, "-o", "out.yml")
    assert done.returncode == 2 and "no place" in done.stderr and not (tmp_path / "out.yml").exists()


def written(path, text, intent="a"):
    with write_table(path) as writer:
        writer.write({"text": text, "intent": intent})
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("[a]{b} and m[0][1][2]", "[a] {b} and m[0] [1] [2]"),
        (
            "see [this](https://example.com) or [that](/faq)",
            "see [this] (https://example.com) or [that] (/faq)",
        ),
        ('[NYC](city:New York) [a]{"entity": "b"} [a][{"entity": "b"}]',) * 2,
    ],
)
def test_only_real_entities_look_like_entities(tmp_path, text, wanted):
    assert f"    - {wanted}\n" in written(tmp_path / "out.yml", text)


def test_rasa_does_not_take_a_path_for_an_escape(tmp_path):
    content = written(tmp_path / "out.yml", "open C:\\users")
    assert not content.isascii() and NluDocument(content, "").examples[0].text == "open C:\\users"


def test_an_intent_with_two_slashes_is_refused(tmp_path):
    assert "faq/a" in written(tmp_path / "out.yml", "hi", "faq/a")
    with pytest.raises(TactfulError, match="more than one '/'"):
        written(tmp_path / "out.yml", "hi", "faq/a/b")


def test_a_data_folder_keeps_its_rules_and_stories(run_tactful, tmp_path):
    (tmp_path / "data").mkdir()
    rules = "rules:\n- rule: greet  # ours\n"
    for name, text in (("nlu.yml", TYPED), ("a_rules.yml", rules), ("stories.yml", "stories: []\n")):
        (tmp_path / "data" / name).write_text(text)
    assert run_tactful("augment", "-i", "data", "-o", "more").returncode == 0
    assert (tmp_path / "more" / "a_rules.yml").read_text() == rules
    lines = iter((tmp_path / "more" / "nlu.yml").read_text().splitlines())
    assert all(line in lines for line in TYPED.splitlines())
    assert len((tmp_path / "more" / "nlu.yml").read_text()) > len(TYPED)
