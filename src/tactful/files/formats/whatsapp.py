"""A WhatsApp chat, as "Export chat" saves it on Android or an iPhone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from tactful.errors import TactfulError
from tactful.files.formats import Format, has_telling_name
from tactful.files.rows import DATE, MAX_ROW_CHARACTERS, SENDER, TEXT, THREAD, Contents, Origin, Row, Typed
from tactful.files.source import Source
from tactful.files.spool import Spool, scratch_file

# A program's log has no comma after a date that begins with its year.
_DATE = r"(?P<date>\d{1,2}[./-] ?\d{1,2}[./-] ?(?:\d{4}|\d\d)\.?|\d{4}[./-]\d{1,2}[./-]\d{1,2}(?=[,\]]))"
_TIME = r"(?P<time>\d{1,2}[:.]\d\d(?:[:.]\d\d)?)\s?(?:(?P<half>[ap])\.?\s?m\.?)?"
_SENDER = r"(?:(?P<sender>(?:[^:\r\n\"“]|:(?!\s)){1,100}):(?:[ \xa0]|(?=[\r\n]|$)))?"
_STARTS = [
    re.compile(rf"[\u200e\u200f]*{stamp}{_SENDER}", re.IGNORECASE)
    for stamp in (rf"\[?{_DATE},?\s{_TIME}(?:\]\s|\s[-–]\s)", rf"\[{_TIME},\s{_DATE}\]\s")
]
# An iPhone puts U+200E before whatever the sender did not type.
_NOT_TYPED = re.compile(
    r"(?:\u200e.*|<[^<>\r\n]+>|.* \(file attached\)|This message was deleted|You deleted this message|null"
    r"|Missed (?:voice|video) call)?(?:\r\n?|\n|$)"
)
_ENDING = re.compile(r"(?: ?\u200e?<This message was edited>)?\s*$")
_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]|^~\\s")
_ORDERS = {"dmy": "day first", "mdy": "month first"}


@dataclass(frozen=True, slots=True)
class _Entry:
    line: int
    stamp: dict[str, str]
    prefix: str
    text: str


def _start(line: str) -> re.Match[str] | None:
    return next(filter(None, (each.match(line) for each in _STARTS)), None)


def _recognises(source: Source) -> bool:
    if has_telling_name(source):
        return False
    starts = [_start(line) for line in source.opening().lstrip().splitlines()[:50]]
    return bool(starts and starts[0] and any(each and each["sender"] for each in starts))


def _entries(source: Source) -> Iterator[_Entry]:
    start, stamp, prefix, lines, size = 1, dict[str, str](), "", list[str](), 0
    for number, line in enumerate(source.lines(), 1):
        if found := _start(line):
            yield _Entry(start, stamp, prefix, "".join(lines))
            start, stamp, prefix, lines, size = number, found.groupdict(""), found[0], [], 0
        lines.append(line[found.end() :] if found else line)
        if (size := size + len(line)) > MAX_ROW_CHARACTERS:
            raise source.too_long(start)
    yield _Entry(start, stamp, prefix, "".join(lines))


def _moment(stamp: dict[str, str], order: str) -> datetime | None:
    first, second, third = map(int, re.findall(r"\d+", stamp["date"]))
    day, month = (first, second) if order == "dmy" else (second, first)
    year, month, day = (first, second, third) if first > 999 else (third + 2000 * (third < 100), month, day)
    hour, minute, seconds = [*map(int, re.findall(r"\d+", stamp["time"])), 0][:3]
    if stamp["half"]:
        hour = hour % 12 + 12 * (stamp["half"] in "pP")
    try:
        return datetime(year, month, day, hour, minute, seconds)
    except ValueError:
        return None


def _date_order(entries: Spool, source: Source) -> str:
    """The phone's settings chose it, and the file does not say. The right one gives real dates, in order."""
    faults, last, doubtful = dict.fromkeys(_ORDERS, 0), dict.fromkeys(_ORDERS, datetime.min), None
    for stamp in (entry.stamp for entry in entries if entry.stamp):
        for order in _ORDERS:
            moment = _moment(stamp, order)
            faults[order] += 1000 if moment is None else moment.date() < last[order].date()
            last[order] = moment or last[order]
        doubtful = doubtful or (stamp if last["dmy"] != last["mdy"] else None)
    if faults["dmy"] != faults["mdy"] or doubtful is None:
        return min(_ORDERS, key=faults.__getitem__)
    order, other = (
        ("mdy", "dmy") if doubtful["half"].isupper() and "/" in doubtful["date"] else ("dmy", "mdy")
    )
    source.notes.append(
        f"{source.name}: {doubtful['date']} is read {_ORDERS[order]}. "
        f"If that is wrong, give --date-order {other}."
    )
    return order


def _read(source: Source, expect: Sequence[str]) -> Contents:
    entries = Spool(source.resources.enter_context(scratch_file()))
    for entry in _entries(source):
        entries.add(entry)
    order, passed, done = source.date_order or _date_order(entries, source), list[str](), 0
    chat = Path(source.name).name.partition(".")[0].removeprefix("WhatsApp Chat with ")

    def rows() -> Iterator[Row]:
        nonlocal done
        for done, entry in enumerate(entries, 1):  # noqa: B007
            # A picture's caption follows the line that stands for the picture.
            start = found.end() if (found := _NOT_TYPED.match(entry.text)) else 0
            text = entry.text[start:]
            if not (entry.stamp.get("sender") and text.strip()):
                passed.append(entry.prefix + entry.text)
                continue
            ending = found[0] if (found := _ENDING.search(text[-100:])) else ""
            text, moment = text.removesuffix(ending), _moment(entry.stamp, order)
            typed = Typed("".join([*passed, entry.prefix, entry.text[:start]]), text)
            passed.clear()
            sender = " ".join(_MARKS.sub("", entry.stamp["sender"]).split())
            fields = {SENDER: sender, DATE: str(moment or ""), THREAD: chat, TEXT: text}
            yield Row(entry.line, fields, line_end=ending, typed=typed)
        if entries.count == 1 and "".join(passed).strip():
            raise TactfulError(
                f"{source.name} has no line that begins with a date and a time. Check --input-format."
            )

    return Contents(
        rows(),
        (SENDER, DATE, THREAD, TEXT),
        fraction_read=lambda: done / entries.count,
        origin=Origin(log_ending=lambda: "".join(passed)),
    )


FORMAT = Format("whatsapp", (), _read, recognises=_recognises)
