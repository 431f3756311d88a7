"""Mail and chat exports."""

import gzip
import json
import mailbox
import shutil
from email.message import EmailMessage
from pathlib import Path

import pytest

from tactful.errors import TactfulError
from tactful.files.tables import Upload, read_table

DATA = Path(__file__).parents[1] / "data" / "files"


def read(path, *columns, **options):
    with read_table(path, ["text"], **options) as table:
        assert table.text_column() == "text"
        return [tuple(row.fields[name] for name in columns) for row in table if not row.error]


def mail(text, subtype="plain", charset="utf-8", **headers):
    made = EmailMessage()
    for name, value in ({"From": "José <Jose@example.com>"} | headers).items():
        made[name.replace("_", "-")] = value
    made.set_content(text, subtype, charset, "quoted-printable")
    return made


@pytest.mark.parametrize("name", ["mail.eml", "saved"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b" \r\n"])
def test_a_mail_is_decoded(name, line_end):
    upload = Upload(
        name, (DATA / "mail.eml").read_bytes().replace(b"\n", line_end).replace(b"\n \r", b"\n\r")
    )
    ((sender, date, thread, text),) = read(upload, "sender", "date", "thread", "text")
    assert (sender, date, thread) == ("pat@example.com", "2025-03-04 09:12:00+00:00", "Contract")
    assert text.startswith("Send me") and text.endswith("in March. Fix the damn totals.")


def test_a_pasted_mail_is_still_one_text():
    pasted = "From: Pat\nTo: Kim\nSubject: Hi\n\nSend it."
    assert read(Upload("pasted", pasted.encode()), "text", otherwise="text") == [(pasted,)]


def test_html_only_mail_keeps_its_paragraphs_and_marks_its_quote():
    html = (
        "<html><head><title>T</title><style>p {}</style></head><body><div style='display:none'>Preview</div>"
        "<table><tr><td><p>Hi&nbsp;Bo,<br>send <b>my_file</b> &amp;\n <a href='https://example.com'>this</a>."
        "</p></td></tr></table><blockquote>You are late.</blockquote></body></html>"
    )
    message = mail(html, "html", "cp1252")
    message.add_attachment("Not the body.", filename="a.txt")
    assert read(Upload("a.eml", bytes(message)), "text") == [
        ("Hi Bo,\nsend my_file & this.\n\n> You are late.",)
    ]


def test_a_mailbox_and_a_folder_of_mails_give_the_same_threads(tmp_path):
    mails = [
        mail("Café?\nFrom Monday on, no.", Message_ID="<a@x>"),
        mail("Other.", Message_ID="<b@x>", Date="not a date"),
        mail("Yes.", charset="cp1252", Message_ID="<c@x>", In_Reply_To="<a@x>"),
        mail("Good.", Message_ID="<d@x>", In_Reply_To="<c@x>"),
    ]
    box = mailbox.mbox(tmp_path / "Inbox")
    (tmp_path / "mails").mkdir()
    for number, each in enumerate(mails):
        box.add(each)
        (tmp_path / "mails" / f"{number}.eml").write_bytes(bytes(each))
    box.close()
    wanted = [("a@x", "Café?\nFrom Monday on, no."), ("b@x", "Other."), ("a@x", "Yes."), ("a@x", "Good.")]
    packed = Upload("a.mbox.gz", gzip.compress((tmp_path / "Inbox").read_bytes().replace(b"\n", b"\r")))
    for path in (tmp_path / "Inbox", tmp_path / "mails", packed):
        assert read(path, "thread", "text") == wanted
    assert set(read(packed, "sender")) == {("jose@example.com",)}


def test_a_mail_that_cannot_be_decoded_is_one_bad_row():
    envelope = b"From a Tue Mar  4 09:12:00 2025\n"
    bad = b"Content-Type: text/plain; charset=klingon\n\nx\n\n"
    with read_table(Upload("a.mbox", envelope + bad + envelope + b"From: a\n\nGo \xa35.\n")) as table:
        first, second = table
    assert "klingon" in first.error and (second.line, second.fields["text"]) == (6, "Go £5.")


@pytest.mark.parametrize(
    "stamp",
    [
        "[13/03/2025, 21:05:00] ",
        "\u200e[3/13/25, 9:05:00\u202fPM] ",
        "13.03.25, 21:05 - ",
        "3/13/25, 9:05 p. m. - ",
        "13-03-2025\xa021:05\xa0-\xa0",
        "2025/03/13, 21:05 - ",
        "[21:05, 13/03/2025] ",
    ],
)
def test_a_chat_from_any_phone(stamp):
    lines = [
        "Messages and calls are end-to-end encrypted.",
        "Pat Lee: Note: send it.\r\n\r\nToday.",
        "Kim: <Media omitted>",
        "Kim: \u200eimage omitted",
        "\u202a+44 20\u202c: IMG-1.jpg (file attached)\r\nLook. <This message was edited>",
    ]
    upload = Upload("WhatsApp Chat with Team.txt", "".join(f"{stamp}{line}\r\n" for line in lines).encode())
    assert read(upload, "sender", "text") == [
        ("Pat Lee", "Note: send it.\r\n\r\nToday."),
        ("+44 20", "Look."),
    ]
    assert set(read(upload, "date", "thread")) == {("2025-03-13 21:05:00", "Team")}


def test_a_doubtful_date_is_named_and_can_be_settled():
    with read_table(DATA / "whatsapp.txt") as table:
        assert "04/03/2025 is read day first" in table.notes[0]
    assert read(DATA / "whatsapp.txt", "date", date_order="mdy")[0] == ("2025-04-03 09:12:44",)
    later = Upload("a.txt", (DATA / "whatsapp.txt").read_bytes() + b"[04/30/2025, 09:00:00] Pat: Well?\n")
    assert read(later, "date")[0] == ("2025-04-03 09:12:44",)


def test_a_slack_export_packed_unpacked_or_in_part(tmp_path):
    def message(ts, text, **more):
        return {"type": "message", "user": "U1", "ts": f"17410795{ts}.000100", "text": text} | more

    day = [
        message(20, "<@U1> has joined the channel", subtype="channel_join"),
        message(21, "<@U1> see <https://example.com|this> &amp; <#C1|ops>\n&gt; late"),
        message(22, "No.", user="U2", user_profile={"real_name": "Kim"}, thread_ts="1741079521.000100"),
    ]
    (export := tmp_path / "export" / "general").mkdir(parents=True)
    (export / "2025-03-04.json").write_text(json.dumps(day, indent=4))
    (export.parent / "users.json").write_text(
        '[{"id": "U1", "name": "pat", "profile": {"real_name": "Pat"}}]'
    )
    (export.parent / "channels.json").write_text('[{"id": "C1", "name": "general"}]')
    packed = Path(shutil.make_archive(tmp_path / "export", "zip", export.parent))
    for path in (export.parent, packed, Upload("export.zip", packed.read_bytes())):
        assert read(path, "sender", "date", "thread", "text") == [
            ("Pat", "2025-03-04 09:12:01+00:00", "general", "@Pat see this & #ops\n> late"),
            ("Kim", "2025-03-04 09:12:02+00:00", "general/1741079521.000100", "No."),
        ]
    for path in (export, export / "2025-03-04.json"):
        assert read(path, "sender", "channel") == [("U1", "general"), ("Kim", "general")]


@pytest.mark.parametrize("name", ["mbox", "whatsapp", "slack"])
def test_another_kind_of_file_is_refused(name):
    with pytest.raises(TactfulError, match="--input-format"):
        read(Upload("a", b"Send it.\n"), format=name)
