"""Slack's export: the zip file, its unpacked folder, one channel's folder, or one day's file."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from tactful.errors import TactfulError
from tactful.files.folders import data_files
from tactful.files.formats import Format, json_array
from tactful.files.packing import check_growth
from tactful.files.rows import DATE, SENDER, TEXT, THREAD, Contents, Row
from tactful.files.source import Source

_COLUMNS = ("id", SENDER, DATE, "channel", THREAD, TEXT)
_ZIP = b"PK\x03\x04"
_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json", re.IGNORECASE)
_STAMP = re.compile(rb'"ts":\s*"\d{9,10}\.\d{6}"')
_PEOPLE = ("users.json", "org_users.json")
# Any other subtype is Slack's own notice, such as that someone joined.
_WRITTEN = (None, "thread_broadcast", "reply_broadcast", "file_share", "me_message", "bot_message")
_MARKUP = re.compile(r"<([@#!]|(?=[a-z]+:))([^<>|\s]+)(?:\|([^<>]*))?>")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class _Export:
    """The files of a folder or a zip archive."""

    def __init__(self, source: Source) -> None:
        self._source, self._archive = source, None
        if source.folder:
            names = [path.as_posix() for path in data_files(source.folder)]
        else:
            self._archive = source.resources.enter_context(zipfile.ZipFile(stream := source.whole()))
            unpacked = sum(entry.file_size for entry in self._archive.infolist())
            names = sorted(name for name in self._archive.namelist() if not name.startswith("__MACOSX"))
            self._sizes = stream.seek(0, io.SEEK_END), unpacked
        self.days = [name for name in names if _DAY.fullmatch(PurePosixPath(name).name)]
        self.people = [name for name in names if PurePosixPath(name).name in _PEOPLE]

    def rows(self, name: str) -> Iterator[Row]:
        source = self._source
        if source.folder:
            with source.part(source.folder / name) as inner:
                yield from json_array.FORMAT.read(inner, ()).rows
            return
        assert self._archive
        check_growth(source.name, *self._sizes, "unpack it first")
        try:
            with self._archive.open(name) as stream:
                yield from json_array.FORMAT.read(Source(stream, name=f"{source.name}/{name}"), ()).rows  # type: ignore[arg-type]
        except _DAMAGE as error:
            raise _damaged(source, error) from None


def _damaged(source: Source, error: Exception) -> TactfulError:
    return TactfulError(f"Cannot read {source.name}: the zip file is damaged ({error}). Download it again.")


def _is_one_day(source: Source) -> bool:
    return not (source.folder or source.first_bytes().startswith(_ZIP))


def _recognises(source: Source) -> bool:
    if _is_one_day(source):
        return bool(
            _DAY.fullmatch(PurePosixPath(source.name.replace("\\", "/")).name)
            and _STAMP.search(source.first_bytes())
        )
    with suppress(*_DAMAGE, OSError):
        export = _Export(source)
        first = next(export.rows(export.days[0]), None) if export.days else None
        return first is not None and first.fields.get("type") == "message" and "ts" in first.fields
    return False


def _read(source: Source, expect: Sequence[str]) -> Contents:
    if _is_one_day(source):
        channel = source.path.absolute().parent.name if source.path else ""
        return Contents(_messages(json_array.FORMAT.read(source, ()).rows, channel, {}), _COLUMNS)
    try:
        export = _Export(source)
    except _DAMAGE as error:
        raise _damaged(source, error) from None
    if not export.days:
        raise TactfulError(
            f"{source.name} is not a Slack export: it has no file such as general/2025-03-04.json."
        )
    listed = (row.fields for name in export.people for row in export.rows(name))
    people, done = (
        {str(each.get("id")): name for each in listed if (name := _name(each.get("profile"), each))},
        0,
    )

    def rows() -> Iterator[Row]:
        nonlocal done
        for done, day in enumerate(export.days):  # noqa: B007
            channel = PurePosixPath(day).parent.name or (source.path.resolve().stem if source.path else "")
            yield from (replace(row, part=day) for row in _messages(export.rows(day), channel, people))

    return Contents(rows(), _COLUMNS, fraction_read=lambda: done / len(export.days))


def _name(*profiles: Any) -> str:
    known = [each for each in profiles if isinstance(each, dict)]
    keys = ("real_name", "display_name", "name", "username")
    return next((str(each[key]) for key in keys for each in known if each.get(key)), "")


def _messages(rows: Iterator[Row], channel: str, people: dict[str, str]) -> Iterator[Row]:
    for row in rows:
        message, fields = row.fields, dict.fromkeys(_COLUMNS, "")
        if row.error or not isinstance(message.get(TEXT) or "", str):
            yield Row(row.line, fields, row.error or "its 'text' is not a string")
        elif message.get("subtype") in _WRITTEN and (message.get(TEXT) or "").strip():
            user, stamp = str(message.get("user", "")), str(message.get("ts", ""))
            name = people.get(user) or _name(message.get("user_profile"), message.get("bot_profile"), message)
            if user and name:
                people[user] = name
            with suppress(ValueError, OverflowError, OSError):
                fields[DATE] = datetime.fromtimestamp(float(stamp), UTC).isoformat(" ", "seconds")
            # What is not in a thread belongs to the channel's own conversation.
            thread = f"{channel}/{message['thread_ts']}" if message.get("thread_ts") else channel
            fields |= {"id": stamp, SENDER: name or user, "channel": channel, THREAD: thread}
            yield Row(row.line, fields | {TEXT: _as_shown(message[TEXT], people)})


def _as_shown(text: str, people: dict[str, str]) -> str:
    def shown(markup: re.Match[str]) -> str:
        sign, target, label = markup.groups("")
        name = label or (people.get(target, target) if sign == "@" else target.removeprefix("mailto:"))
        return sign.replace("!", "@") + name.removeprefix("@")

    return re.sub("&(?:amp|lt|gt);", lambda entity: html.unescape(entity[0]), _MARKUP.sub(shown, text))


FORMAT = Format("slack", (), _read, is_folder=True, recognises=_recognises)
