"""Folders of parts, and ConvoKit corpora."""

import gzip
import json
import os

import pytest

from tactful._guards import one_run
from tactful.errors import TactfulError
from tactful.files.tables import read_table, write_table

UTTERANCE = {
    "id": "u1",
    "conversation_id": "u1",
    "text": "Fix it, café.",
    "speaker": "ann",
    "meta": {"politeness": -1, "Binary": 1, "parsed": "<##bin{0}&&@**>"},
    "reply-to": None,
    "timestamp": 5,
    "vectors": [],
}


def filled(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def copy(path, to, format=None, copies=1, **added):
    with read_table(path, ["text"], output=to) as table:
        table.text_column()
        with write_table(to, format, table.header, origin=table.origin, row_for_row=copies == 1) as output:
            for row in table:
                for _ in range(copies):
                    output.amend(row, added)
    return to


@pytest.fixture
def parts(tmp_path):
    files = {"part-10.jsonl.gz": gzip.compress(b'"c"\n'), "part-2.jsonl": '"a"\n"b"\n', "part-3.jsonl": ""}
    return filled(tmp_path / "in", files | {"_SUCCESS": "", ".hidden.jsonl": "x", "README.txt": "Notes"})


@pytest.fixture
def corpus(tmp_path):
    index = {
        "utterances-index": {"parsed": ["bin"]},
        "speakers-index": {"age": ["<class 'int'>"]},
        "version": 3,
    }
    files = {
        "utterances.jsonl": json.dumps(UTTERANCE) + "\n",
        "speakers.json": '{"ann": {"meta": {"age": 30}, "vectors": []}}',
        "index.json": json.dumps(index),
        "parsed-bin.p": b"not a pickle, so loading it would fail",
    }
    return filled(tmp_path / "corpus", files)


def test_parts_are_one_table_and_each_row_knows_its_file(parts):
    with read_table(parts) as table:
        found = [(row.fields["text"], table.place(row).removeprefix(str(parts))[1:]) for row in table]
    assert found == [
        ("a", "part-2.jsonl, line 1"),
        ("b", "part-2.jsonl, line 2"),
        ("c", "part-10.jsonl.gz, line 1"),
    ]


def test_a_folder_gives_a_folder_unless_a_file_is_named(parts, tmp_path):
    for _ in range(2):
        files = files_of(copy(parts, tmp_path / "out", n=1))
        assert gzip.decompress(files.pop("part-10.jsonl.gz")) == b'{"text": "c", "n": 1}\n'
        assert files == {
            "part-2.jsonl": b'{"text": "a", "n": 1}\n{"text": "b", "n": 1}\n',
            "part-3.jsonl": b"",
        }
    assert copy(parts, tmp_path / "out.csv").read_text() == "text\na\nb\nc\n"


def test_a_folder_written_over_itself_keeps_its_other_files(parts):
    before = files_of(parts)
    with pytest.raises(KeyboardInterrupt), read_table(parts) as table:  # noqa: SIM117
        with write_table(parts, origin=table.origin) as output:
            for row in table:
                output.amend(row, {})
            raise KeyboardInterrupt
    assert files_of(parts) == before
    after = files_of(copy(parts, parts, n=1))
    assert after.keys() == before.keys() and b'"n": 1' in after["part-2.jsonl"]


def test_other_data_is_never_mixed_with_the_output(parts, tmp_path):
    with pytest.raises(TactfulError, match=r"other data, such as old\.jsonl"):
        copy(parts, filled(tmp_path / "out", {"old.jsonl": '"x"'}))


@pytest.mark.parametrize("name", ["scored.jsonl", "scored.csv", "scored"])
def test_an_earlier_output_in_the_folder_is_not_read(parts, name):
    copy(parts, parts / name, warnings=[])
    once = files_of(parts)
    copy(parts, parts / name, warnings=[])
    assert files_of(parts) == once


def test_one_of_the_parts_is_not_taken_for_an_earlier_output(parts):
    with one_run(print), pytest.raises(TactfulError, match="is an input"):
        copy(parts, parts / "part-2.jsonl", warnings=[])


def test_what_cannot_be_read_is_named(parts, monkeypatch):
    (parts / "part-4.jsonl").symlink_to("gone")
    with (
        pytest.raises(TactfulError, match=r"part-4\.jsonl: it is a link that leads nowhere"),
        read_table(parts),
    ):
        pass
    (parts / "part-4.jsonl").unlink()
    (parts / "more").mkdir()
    scandir = os.scandir

    def locked(path):  # Root can open any folder.
        if str(path).endswith("more"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", locked)
    with pytest.raises(TactfulError, match="more: Permission denied"), read_table(parts):
        pass


def test_a_fractional_timestamp_is_a_number(tmp_path):
    filled(tmp_path, {"in.csv": "text,timestamp\na,9.5\nb,10\nc,-1\n"})
    lines = files_of(copy(tmp_path / "in.csv", tmp_path / "out", "convokit"))["utterances.jsonl"].splitlines()
    assert [json.loads(line)["timestamp"] for line in lines] == [9.5, 10, -1]


def test_mixed_formats_need_a_choice(parts):
    filled(parts, {"labels.csv": "text\nz\n"})
    with pytest.raises(TactfulError, match=r"csv, jsonl.*--input-format"), read_table(parts):
        pass
    with read_table(parts, format="csv") as table:
        assert [row.fields for row in table] == [{"text": "z"}]


def test_a_corpus_has_its_metadata_as_columns(corpus):
    with read_table(corpus) as table:
        text, rating = table.text_column(), table.column("binary")
        (row,) = table
        assert table.text(row, text) == "Fix it, café."
        assert table.number(row, rating) == row.fields["meta.Binary"] == 1


def test_new_fields_become_metadata_and_the_rest_of_a_corpus_is_kept(corpus, tmp_path):
    before, after = files_of(corpus), files_of(copy(corpus, tmp_path / "out", politeness=0.5))
    meta = UTTERANCE["meta"] | {"input_politeness": -1, "politeness": 0.5}
    assert json.loads(after["utterances.jsonl"].decode("ascii")) == UTTERANCE | {"meta": meta}
    assert all(after[name] == before[name] for name in ("speakers.json", "parsed-bin.p"))
    index = json.loads(after["index.json"])
    assert index["speakers-index"] == {"age": ["<class 'int'>"]}
    assert (index["utterances-index"]["politeness"], index["utterances-index"]["parsed"]) == (
        ["<class 'float'>"],
        ["bin"],
    )


def test_any_table_can_become_a_corpus_with_unique_ids(tmp_path):
    filled(tmp_path, {"in.csv": "ID,Body,Speaker,team\n007,Hi,ann,x\n007_2,Bye,,y\n"})
    files = files_of(copy(tmp_path / "in.csv", tmp_path / "out", "convokit", copies=2))
    utterances = [json.loads(line) for line in files["utterances.jsonl"].splitlines()]
    assert len({each["id"] for each in utterances}) == 4
    assert [utterances[0][key] for key in ("id", "text", "speaker", "meta")] == [
        "007",
        "Hi",
        "ann",
        {"team": "x"},
    ]
    assert list(json.loads(files["speakers.json"])) == ["ann", "unknown"]
    assert list(json.loads(files["conversations.json"])) == [each["conversation_id"] for each in utterances]
