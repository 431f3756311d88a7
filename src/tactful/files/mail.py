"""Turns one e-mail into a row: its decoded text, with its sender, date and thread."""

import re
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from typing import Any

from tactful.files.decoding import guess_encoding
from tactful.files.html_text import text_of_html
from tactful.files.rows import DATE, SENDER, TEXT, THREAD, Row
from tactful.files.source import Source
from tactful.files.spool import scratch_database
from tactful.files.values import to_utf8

COLUMNS = ("id", SENDER, "to", DATE, THREAD, "subject", TEXT)
MAX_MAIL_BYTES = 100_000_000
_TRANSFER = "content-transfer-encoding"
_ID = re.compile(r"<([^<>\s]+)>")
# Spaces after the = that continues a line were added on the way, and the standard library trips over them.
_LINE_END = re.compile(rb"(?<==)[ \t]+(?:\r\n?|\n)|\r\n?")
_REPLY_PREFIX = re.compile(r"^(?:\s*(?:re|fwd?|aw|wg|sv|tr)\s*:)+\s*", re.IGNORECASE)
_SOFT_BREAK = re.compile(r"^(?!-- $|>)(.*) \n(?=[^>\n])", re.MULTILINE)


def mail_row(content: bytes, line: int, source: Source) -> Row:
    fields = dict.fromkeys(COLUMNS, "")
    if len(content) > MAX_MAIL_BYTES:
        return Row(line, fields, f"the mail is over the limit of {MAX_MAIL_BYTES // 10**6} MB")
    typed = _LINE_END.sub(b"\n", content.removeprefix(b"\xef\xbb\xbf").lstrip())
    try:
        mail = message_from_bytes(typed, policy=policy.default)
        if not mail.keys():
            return Row(line, fields, "it has no headers, so it is not a mail. Check --input-format")
        subject = _header(mail, "subject")
        own = next(iter(_ID.findall(_header(mail, "message-id"))), "")
        fields |= {"id": own, SENDER: _sender(mail), "to": _header(mail, "to"), "subject": subject}
        fields |= {DATE: _date(mail), THREAD: _thread(mail, own, subject, source)}
        return Row(line, fields | {TEXT: _body(mail, source)})
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError) as error:
        return Row(line, fields, f"the mail cannot be decoded ({str(error)[:80]})")


def _header(mail: EmailMessage, name: str) -> str:
    # The standard library trips over some malformed headers, which are no reason to lose the text.
    with suppress(ValueError, LookupError, AttributeError, TypeError):
        return " ".join(to_utf8(str(mail.get(name, ""))).decode().split())
    return ""


def _sender(mail: EmailMessage) -> str:
    """The address, since one person's name is written in many ways."""
    with suppress(ValueError, LookupError, AttributeError, TypeError):
        if (first := mail["from"].addresses[0]).domain:
            return to_utf8(first.addr_spec.lower()).decode()
    return _header(mail, "from")


def _date(mail: EmailMessage) -> str:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(_header(mail, "date")).isoformat(" ")
    return ""


def _thread(mail: EmailMessage, own: str, subject: str, source: Source) -> str:
    """The id of the mail that began it. Some programs name only the mail that they answer."""
    earlier = _ID.findall(f"{_header(mail, 'references')} {_header(mail, 'in-reply-to')}")
    if not (own or earlier):
        return _REPLY_PREFIX.sub("", subject)
    outer = source.outer
    if THREAD not in outer.shared:
        table = "CREATE TABLE threads (id TEXT PRIMARY KEY, thread)"
        outer.shared[THREAD] = outer.resources.enter_context(scratch_database(table))
    threads, first = outer.shared[THREAD], [*earlier, own][0]
    (thread,) = threads.execute("SELECT thread FROM threads WHERE id = ?", [first]).fetchone() or [first]
    threads.execute("INSERT OR IGNORE INTO threads VALUES (?, ?)", [own, thread])
    return str(thread)


def _body(mail: EmailMessage, source: Source) -> str:
    """The plain text, or the HTML where that is empty or missing. Attachments are not read."""
    plain, html = (mail.get_body((kind,)) for kind in ("plain", "html"))
    text = _text(plain, source) if plain is not None else ""
    if plain is not None and str(plain.get_param("format")).lower() == "flowed":
        text = _SOFT_BREAK.sub(r"\1" if str(plain.get_param("delsp")).lower() == "yes" else r"\1 ", text)
    if html is not None and not text.strip():
        text = text_of_html(_text(html, source))
    return text.strip()


def _text(part: Any, source: Source) -> str:
    if _TRANSFER in part:  # With a space after it, the standard library would leave the text encoded.
        part.replace_header(_TRANSFER, _header(part, _TRANSFER))
    content: bytes = part.get_payload(decode=True) or b""
    declared = source.encoding or part.get_content_charset()
    # Mail programs say these when they mean Windows-1252, or nothing at all.
    encoding = {"iso-8859-1": "cp1252", "us-ascii": None, "unknown-8bit": None}.get(declared, declared)
    encoding = encoding or ("ascii" if content.isascii() else guess_encoding(content)) or "utf-8"
    return content.decode(encoding, "replace").replace("\r\n", "\n")
