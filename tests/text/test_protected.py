import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.errors import TactfulError
from tactful.text.message import MAX_CHARACTERS, Message, checked_text


def protected(text):
    return [text[span.start : span.end] for span in Message.parse(text).protected]


def sentences(text):
    return [text[sentence.start : sentence.end] for sentence in Message.parse(text).sentences]


@pytest.mark.parametrize(
    "span",
    [
        "`fix it please`",
        "``a ` b``",
        "https://example.com/a_(b)?c=1#d",
        "www.example.com/thanks",
        "ann.lee+x@example.co.uk",
        "src/tax.py",
        "/var/log/app",
        r"C:\Users\ann\notes.txt",
        "@mika-lin",
        "{x}",
        "{{ user.name }}",
        "${x}",
        "%s",
        "%(day)s",
        "[ITEM_NAME]",
        "{n, plural, one {# thanks} other {# sorry}}",
        '<a href="{link}">',
        "<code>please stop</code>",
        "[Oslo](city)",
        '[Oslo]{"entity": "city"}',
        '"Please try again."',
        "“Sorry”",
        "'hi there'",
        "UserService.getById()",
        "Intent.ACTION_PICK",
        ":first_name",
        ":tada:",
        "stdio.h",
        "t.decimal",
        "<@U07AB12CD>",
    ],
)
def test_inline_spans(span):
    assert protected(f"Look at {span}, then go.") == [span]


@pytest.mark.parametrize(
    "text",
    [
        "It's the dogs' bowl, isn't it?",
        "Take 50% off and/or 5 < 6.",
        'A 5" nail and a 6" one.',
        "Leave it w/ Ann.",
        "Back in the '80s you ran the members' club.",
        "Note:this is at 10:30, e.g. soon :p",
        "Answer ME NOW or GET OUT.",
    ],
)
def test_ordinary_text_is_not_protected(text):
    assert protected(text) == []


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("Fix it.\n```\nplease do\n```\nNow.", ["Fix it.", "Now."]),
        ("Fix it.\n~~~\nnever closed", ["Fix it."]),
        ("> Thanks!\nNo.", ["No."]),
        ("On 6 May 2025, Ann wrote:\n> Thanks!\n\nNo.", ["No."]),
        ("No.\n\nOn 6 May 2025, Ann Lee <ann@example.com>\nwrote:\nThanks!", ["No."]),
        ("No.\n\n-----Original Message-----\nThanks!", ["No."]),
        ("No.\n\nFrom: Ann\nSent: Monday\n\nThanks!", ["No."]),
        ("Subject: Please read\n\nNo.", ["No."]),
        ("From: Ann\nTo: Bo\nSubject: Hi\n\nNo.", ["No."]),
        ("No.\n-- \nAnn\nPlease call.", ["No."]),
        ("No.\r\n\r\nThanks,\r\nAnn Lee\r\nCall me on 555\r\n\r\nP.S. Go.", ["No.", "Thanks,", "P.S. Go."]),
        ("No.\n\nThis e-mail is confidential. Please delete it.", ["No."]),
        ("No.\n\nSent from my phone", ["No."]),
        ("No.\n\nJo Park\nTel: 555-0100\nFollow us", ["No."]),
        ("No.\n\nAm 5. Mai 2025 schrieb Al:\nThanks!", ["No."]),
        ("Try:\n\n\tgit push\n\n\tkill 12\nNow.", ["Try:", "Now."]),
        ("Hello.\n\n    Send it.", ["Hello.", "Send it."]),
        ("Best, Dana\nAcme Ltd\nFollow us on LinkedIn", ["Best,"]),
        ("Thanks!\n\nVon: Al\nGesendet: Montag\n\nSend it.", ["Thanks!"]),
        ("Go.\n\nFrom: Ely\nTo: York\n\nNow.", ["Go.", "From: Ely", "To: York", "Now."]),
    ],
)
def test_only_the_writers_own_lines_make_sentences(text, own):
    assert sentences(text) == own


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ask Dr. Lee, e.g. today. Then go.", ["Ask Dr. Lee, e.g. today.", "Then go."]),
        ("Ask John F. Kennedy. Or Tom R. and me.", ["Ask John F. Kennedy.", "Or Tom R. and me."]),
        ("Use plan B. Tom has A. It is late.", ["Use plan B.", "Tom has A.", "It is late."]),
        ("See Gov. Lee on Jan. 5 at Elm Ave. Go.", ["See Gov. Lee on Jan. 5 at Elm Ave.", "Go."]),
        (
            "Ask Norton Ltd. They know. Ask Norton Ltd. Sales.",
            ["Ask Norton Ltd.", "They know.", "Ask Norton Ltd. Sales."],
        ),
        ("Could\nyou go?", ["Could\nyou go?"]),
        ("I want to return the boots\nthat I bought.", ["I want to return the boots\nthat I bought."]),
        ("thanks for all your help\nthat was great", ["thanks for all your help", "that was great"]),
        ("Hi Ann,\nsend it", ["Hi Ann,", "send it"]),
        ("Do:\n- one\n2. two", ["Do:", "one", "two"]),
        ("Done! 🎉 Next?", ["Done! 🎉", "Next?"]),
        ("Use 3.11.7 at 5 p.m. Then stop.", ["Use 3.11.7 at 5 p.m.", "Then stop."]),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


@given(st.text(st.sampled_from([*"ab A1.,!?'\"`{}[]()<>@/:-*\n\r\t\x00é🎉"]), max_size=60) | st.text())
def test_tokens_are_views_of_the_text(text):
    message = Message.parse(text)
    assert all(text[token.start : token.end] == token.text for token in message.tokens)
    for spans in (message.tokens, message.protected):
        offsets = [offset for span in spans for offset in (span.start, span.end)]
        assert offsets == sorted(offsets)
    assert [n for sentence in message.sentences for n in sentence.indices] == list(range(len(message.tokens)))


@pytest.mark.parametrize("mark", "\u00ad\u200b\u200c\u200d\u2060\ufeff")
def test_an_invisible_character_does_not_split_a_word(mark):
    tokens = Message.parse(f"The doc{mark}u{mark}ment isn{mark}'t here{mark}.").tokens
    assert [token.norm for token in tokens] == ["the", "document", "isn't", "here", "."]


def test_the_length_limit():
    assert checked_text("a" * MAX_CHARACTERS)
    with pytest.raises(TactfulError, match="100,001 characters"):
        checked_text("a" * (MAX_CHARACTERS + 1))
