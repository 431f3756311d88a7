import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tactful
from benchmarks.mail import by_tactful, mails, measure
from tactful.cli.views.display import dimmed, safe_text
from tactful.text.message import Message

MAIL = 'Send the "damn" file.\n\nThanks,\nDana Cole\nAcme Ltd\n\n> Fix it, idiot.\n> Now.'
LINES = sorted({line for mail in mails("dev") for _, line in mail})


def test_the_development_mails():
    figures = measure("dev", by_tactful)
    assert figures["own_sentences_read"] > 0.97 and figures["other_lines_skipped"] > 0.97


@given(st.lists(st.sampled_from(LINES), max_size=10))
def test_windows_line_ends_change_nothing_and_no_word_is_both_read_and_skipped(lines):
    unix, windows = (Message.parse(end.join(lines)) for end in ("\n", "\r\n"))
    assert [token.norm for token in unix.tokens] == [token.norm for token in windows.tokens]
    words = [token for token in unix.tokens if token.is_word]
    assert not any(span.start <= word.start < span.end for span in unix.skipped for word in words)


@pytest.mark.parametrize("function", [tactful.score, tactful.rewrite])
def test_a_record_lists_what_was_not_read(function):
    skipped = function(MAIL).to_record()["skipped"]
    assert [(MAIL[span["start"] : span["end"]], span["kind"]) for span in skipped] == [
        ('"damn"', "quotation"),
        ("Dana Cole\nAcme Ltd", "signature"),
        ("> Fix it, idiot.\n> Now.", "quote"),
    ]
    assert function(MAIL, read_all=True).skipped == ()


def test_everything_but_code_can_be_read(run_tactful):
    done = run_tactful("score", "--read-all", "--only", "strategies", "--format", "jsonl", f"`x` {MAIL}")
    record = json.loads(done.stdout)
    assert {"Insult", "Swearing"} <= set(record["strategies"])
    assert record["skipped"] == [{"start": 0, "end": 3, "kind": "code"}]
    quoted = "> Send me the file."
    assert tactful.rewrite(quoted, engine="edits", read_all=True).rewrite.startswith("> Could you")
    assert tactful.rewrite(quoted, engine="edits").rewrite == quoted


def test_what_was_skipped_is_dimmed_where_it_stands_in_the_rewrite():
    result = tactful.rewrite("Send the file.\n\n> Go away.", engine="edits")
    shown = dimmed(safe_text(result.rewrite), result.skipped, result.edits)
    assert result.edits and shown.plain[shown.spans[0].start : shown.spans[0].end] == "> Go away."


@pytest.mark.parametrize(
    ("text", "options", "kept"),
    [
        ("Send :name the receipt.", {}, "send :name the"),
        ("Type DELETE MY ACCOUNT to confirm.", {}, "DELETE MY ACCOUNT"),
        ("Reply NEVER to opt out.", {}, "NEVER"),
        ("see emscripten.h and t.decimal", {"formality": "formal"}, "emscripten.h and t.decimal"),
        ("Venmo me the $20.", {}, "please Venmo me"),
        ("Ship the box to Norton Ltd. They open at nine.", {}, "They open at nine."),
        ("<@U07AB12CD> send me the budget.", {}, "please send"),
        ("I can’t find the cafe\u0301.", {"formality": "formal", "keep": "can't find the café"}, "can’t"),
        ("The doc\u00adu\u00adment is late.", {"formality": "formal"}, "doc\u00adu\u00adment"),
        ("What does BTW mean?", {"to": "direct"}, "What does BTW mean?"),
        ("What does lol stand for?", {"formality": "formal"}, "lol"),
    ],
)
def test_what_must_stay_exact(text, options, kept):
    assert kept in tactful.rewrite(text, engine="edits", **options).rewrite
