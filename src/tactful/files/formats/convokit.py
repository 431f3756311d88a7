"""A ConvoKit corpus folder. Metadata become `meta.NAME` columns, and new fields become metadata.

The pickles that a corpus may hold are copied, and never opened.
"""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tactful._storage import read_object
from tactful.errors import TactfulError
from tactful.files.formats import Format, Sink, WriteRecord, json_lines
from tactful.files.json_rows import members, spliced
from tactful.files.numbers import is_number, parse_number
from tactful.files.rows import META, TEXT, Amended, Contents, Origin, Row, folded
from tactful.files.source import Source
from tactful.files.spool import scratch_database
from tactful.files.values import to_cell, to_json

if TYPE_CHECKING:
    from sqlite3 import Connection

UTTERANCES = ("utterances.jsonl", "utterances.json")
# Older corpora say `root` and `user`.
_OWN = (
    "id",
    "conversation_id",
    "root",
    TEXT,
    "speaker",
    "user",
    "reply-to",
    "reply_to",
    "timestamp",
    "vectors",
)
_NO_DETAILS = '{"meta": {}, "vectors": []}'


def utterance_file(folder: Path) -> Path | None:
    return next((folder / name for name in UTTERANCES if (folder / name).is_file()), None)


def _read(source: Source, expect: Sequence[str]) -> Contents:
    path = source.folder and utterance_file(source.folder)
    if not path:
        raise TactfulError(
            f"{source.name} is not a ConvoKit corpus. Name a folder with {UTTERANCES[0]} in it."
        )
    inner = source.resources.enter_context(source.part(path))
    rows = (_flat(row, path.name) for row in json_lines.FORMAT.read(inner, expect).rows)
    return Contents(rows, fraction_read=inner.fraction_read, origin=Origin(corpus=source.folder))


def _flat(row: Row, part: str) -> Row:
    fields = dict(row.fields)
    if isinstance(fields.get("meta"), dict):
        fields |= {META + name: value for name, value in fields.pop("meta").items()}
    return replace(row, fields=fields, part=part)


@contextmanager
def _write(sink: Sink) -> Iterator[WriteRecord]:
    folder, corpus = sink.folder, sink.origin.corpus
    if folder is None:
        raise TactfulError("A ConvoKit corpus is a folder. Name one with -o.")
    types: dict[str, dict[str, None]] = {}
    tables = (f"CREATE TABLE {name} (name TEXT PRIMARY KEY, copies)" for name in ("ids", "speakers", "talks"))
    with scratch_database(*tables) as seen:
        with (folder / UTTERANCES[0]).open("w", encoding="utf-8", newline="") as stream:

            def write(record: Mapping[str, Any]) -> None:
                utterance = _utterance(record, sink.origin, seen)
                for name, value in utterance["meta"].items():
                    known = types.setdefault(name, {})
                    if value is not None:
                        known[_type_name(value)] = None
                # ConvoKit opens its files in the system's encoding.
                stream.write((_as_typed(record, utterance, sink) or to_json(utterance, ascii=True)) + "\n")

            yield write
        _write_names(folder / "speakers.json", seen, "speakers")
        _write_names(folder / "conversations.json", seen, "talks")
    (folder / "corpus.json").write_text("{}")
    index: dict[str, Any] = {
        f"{kind}-index": {} for kind in ("utterances", "speakers", "conversations", "overall")
    }
    index |= {"version": 1, "vectors": []}
    if corpus:
        for file in corpus.iterdir():
            if file.is_file() and file.name not in UTTERANCES and not file.name.startswith("."):
                shutil.copyfile(file, folder / file.name.replace("users.json", "speakers.json"))
        if (corpus / "index.json").is_file():
            index |= read_object(corpus / "index.json", "ConvoKit index")
            index["speakers-index"] = index.pop("users-index", index["speakers-index"])
    listed = index["utterances-index"] if isinstance(index["utterances-index"], dict) else {}
    pickled = {name: kinds for name, kinds in listed.items() if kinds in ("bin", ["bin"])}
    index["utterances-index"] = listed | {name: list(kinds) for name, kinds in types.items()} | pickled
    (folder / "index.json").write_text(to_json(index, ascii=True))


def _as_typed(record: Mapping[str, Any], utterance: dict[str, Any], sink: Sink) -> str | None:
    """A corpus's own line, with the new fields spliced into its metadata."""
    if not (sink.origin.corpus and isinstance(record, Amended)) or record.changed:
        return None
    row, text = record.row, str(record.row.typed.text)
    if row.error:
        return text if sink.in_place else None
    if row.fields.get("id") != utterance["id"] or "\n" in text or not text.startswith("{") or record.renamed:
        return None
    meta = next((text[value] for name, _, value in members(text) if name == "meta"), "")
    if not meta.startswith("{"):
        return None if record.added else text
    own = [name.removeprefix(META) for name in row.fields if name.startswith(META)]
    renamed = Amended(Row(0, dict.fromkeys(own)), record.added).renamed
    return spliced(text, {}, {}, {"meta": spliced(meta, record.added, renamed, {}, ascii=True)})


def _utterance(record: Mapping[str, Any], origin: Origin, seen: "Connection") -> dict[str, Any]:
    fields = dict(record)
    if origin.corpus:
        own = {name: fields.pop(name) for name in _OWN if name in fields}
    else:
        own = {TEXT: to_cell(fields.pop(origin.text, ""))}
        for name in ("id", "conversation_id", "speaker", "reply-to", "timestamp"):
            column = next((column for column in fields if folded(column) == folded(name)), None)
            own[name] = None if column is None else to_cell(fields.pop(column)) or None
        # ConvoKit sorts by these as they are, and as text 9.5 comes after 10.5.
        if (moment := own["timestamp"]) and is_number(moment):
            own["timestamp"] = int(moment[:100]) if moment.isdecimal() else parse_number(moment, True)
    own["id"] = _unique(own.get("id"), seen)
    own.setdefault(TEXT, "")
    for old, name, table, default in (
        ("user", "speaker", "speakers", "unknown"),
        ("root", "conversation_id", "talks", own["id"]),
    ):
        key = old if old in own and name not in own else name
        if own.get(key) is None and not (origin.corpus and key in own):
            own[key] = default
        seen.execute(f"INSERT OR IGNORE INTO {table} VALUES (?, 1)", [to_json(to_cell(own[key]), ascii=True)])
    meta = {}
    for column, value in fields.items():
        name = column.removeprefix(META)
        while name != column and name in fields:
            name = f"input_{name}"
        meta[name] = value
    return own | {"meta": meta}


def _unique(key: Any, seen: "Connection") -> Any:
    """ConvoKit keeps one utterance for each id, so a repeated id gets a number."""
    wanted = "utterance" if key is None else key
    while True:
        name = to_json(wanted, ascii=True)
        if not seen.execute("UPDATE ids SET copies = copies + 1 WHERE name = ?", [name]).rowcount:
            seen.execute("INSERT INTO ids VALUES (?, 1)", [name])
            return wanted
        (copies,) = seen.execute("SELECT copies FROM ids WHERE name = ?", [name]).fetchone()
        wanted = f"{to_cell(wanted)}_{copies}"


def _type_name(value: Any) -> str:
    kinds = (bool, int, float, list, dict)
    return str(
        next((kind for kind in kinds if isinstance(value, kind)), list if type(value) is tuple else str)
    )


def _write_names(path: Path, seen: "Connection", table: str) -> None:
    with path.open("w", encoding="ascii") as stream:
        stream.write("{")
        for index, (name,) in enumerate(seen.execute(f"SELECT name FROM {table} ORDER BY rowid")):
            stream.write(f"{', ' * bool(index)}{name}: {_NO_DETAILS}")
        stream.write("}")


def _recognises(source: Source) -> bool:
    return bool(source.folder and utterance_file(source.folder))


FORMAT = Format("convokit", (), _read, _write, is_folder=True, recognises=_recognises)
