"""Where someone else's mail begins: at a separator, an attribution or a block of headers."""

import re

from tactful.english.mail import EARLIER_MAIL, HEADER_ROLES, WROTE
from tactful.text.lines import Block, Lines

QUOTE = re.compile(r"(?:>|&gt;)(?![\d=]|:\(|\.<)")  # Not as in ">50% failed".
_DECORATION = " -_=#*—–:.<>[]"
_HEADER = re.compile(r"\**+([^\W\d][\w -]{0,20}?)\** ?(?::\**(?:\s|$)|：)")
_ADDRESS = re.compile(r"\w@[\w-]++\.\w")
_TIME = re.compile(r"\d[:.h]\d\d\b")
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d")
_SENTENCE_BREAK = re.compile(r"(?:[a-z]{5}\.|[?!]|\.(?=\s*On ))\s*[A-Z]")
_MOST_HEADERS, _LONGEST_ATTRIBUTION = 12, 24


def earlier_mail_at(lines: Lines, index: int, is_first: bool) -> Block | None:
    """`is_first` says that the writer has said nothing yet, so that headers here are the mail's own."""
    line = lines[index]
    if EARLIER_MAIL.fullmatch(line.strip(_DECORATION)):
        return Block(index, lines.final, "earlier mail")
    if (last := _attribution_end(lines, index)) is not None:
        # With `>` quotes the writer may answer below them; without, the rest is the old message.
        return Block(index, last if QUOTE.match(lines[lines.after(last)]) else lines.final, "earlier mail")
    is_rule = not line.strip(_DECORATION) or (line.startswith("--") and line.endswith("--"))
    if (last := _headers_end(lines, lines.after(index) if is_rule else index, is_first)) is not None:
        return Block(index, last, "header") if is_first else Block(index, lines.final, "earlier mail")
    return Block(index, index, "header") if line[:8].lower() == "subject:" else None


def _attribution_end(lines: Lines, index: int) -> int | None:
    """As in "On 5 May 2025, Ann <ann@example.com> wrote:", which a client may wrap."""
    line = lines[index]
    is_wrapped = not line.endswith((":", "：", ".", "?", "!", "--", ">>>")) and _DATE.search(line)
    last = index + 1 if is_wrapped and lines[index + 1] and not _DATE.search(lines[index + 1]) else index
    said = lines.joined(range(index, last + 1))
    if not said.endswith((":", "：", "wrote ----", ">>>")):
        return None
    if len(said.split()) > _LONGEST_ATTRIBUTION or _SENTENCE_BREAK.search(said):
        return None  # The writer's own words share the line.
    stamps = sum(bool(pattern.search(said)) for pattern in (_ADDRESS, _TIME, _DATE))
    if WROTE.search(said):
        is_quoted = QUOTE.match(lines[lines.after(last)]) and len(said.split()) <= 8
        is_stamped = stamps > 1 or (stamps and len(said.split()) <= 12)
        return last if is_quoted or is_stamped else None
    return last if stamps == 3 and "<" in said else None


def _headers_end(lines: Lines, first: int, is_first: bool) -> int | None:
    """A journey has a From, a To and a Date too, so a mail must show more: a subject, or who sent it when."""
    roles, values, index, last = set[str | None](), list[str](), first, first
    while len(values) < _MOST_HEADERS and (header := _HEADER.match(lines[index])):
        role = HEADER_ROLES.get(header[1].lower().strip())
        if role is None and values and not lines[index - 1]:
            break
        roles.add(role)
        values.append(lines[index][header.end() :])
        last = index
        if not _HEADER.match(lines[index + 1]) and _HEADER.match(lines[index + 2]) and lines[index + 1]:
            last += 1  # A long list of addresses is wrapped.
        index = lines.after(last)
    if len(values) < 2:
        return None
    has_sender = bool(_ADDRESS.search(values[0]))
    if "from" in roles and (roles & {"subject", "sent"} or (has_sender and (is_first or "date" in roles))):
        return last
    if is_first and {"to", "subject"} <= roles:
        return last
    is_dated = any(_DATE.search(value) and _TIME.search(value) for value in values)
    return last if has_sender and is_dated and len(values) > 2 else None
