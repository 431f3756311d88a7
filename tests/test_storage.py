"""What an output may replace, and how."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tactful._guards import one_run
from tactful._storage import atomic_folder, atomic_path, read_document, write_document
from tactful.bots.domain_files import load_domain
from tactful.channels.channel_files import load_channel
from tactful.errors import TactfulError
from tactful.files.tables import read_table, write_table

SCORE = [sys.executable, "-m", "tactful", "score", "--only", "strategies"]
TABLE = "id,text\n1,Fix it.\n"


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text(TABLE)
    return Path("a.csv")


def test_a_file_that_is_saved_again_meanwhile_is_not_replaced(table):
    with one_run(print), read_table(table) as read:
        table.write_text(TABLE + "2,New.\n")
        with pytest.raises(TactfulError, match="changed during"), write_table(table, origin=read.origin):
            pass
    assert table.read_text() == TABLE + "2,New.\n" and list(Path().iterdir()) == [table]


def test_nor_is_a_file_of_a_folder(table):
    with pytest.raises(TactfulError, match="changed during"), atomic_folder(Path()) as folder:
        (folder / table).write_text("new")
        table.write_text("theirs")
    assert table.read_text() == "theirs"


def test_no_input_is_replaced_under_any_name_but_a_stored_file_may_be_renewed(table):
    write_document(reader := Path("me.json"), "reader", 1, {})
    Path("link.json").symlink_to(reader)
    with one_run(print), read_table(table):
        read_document(reader, "reader", 1)
        with pytest.raises(TactfulError, match="is an input"), write_table("link.json"):
            pass
        with pytest.raises(TactfulError, match="is an input"):
            write_document(table, "reader", 1, {})
        write_document(reader, "reader", 1, {"new": True})
    assert table.read_text() == TABLE and json.loads(reader.read_text())["new"]


def test_the_copy_is_private_from_the_start_and_the_owner_and_mode_stay(table):
    owner = (1234, 1234) if os.getuid() == 0 else (os.getuid(), table.stat().st_gid)
    os.chown(table, *owner)
    table.chmod(0o640)
    with atomic_path(table) as partial:
        assert partial.stat().st_mode & 0o777 == 0o600
        partial.write_text("new")
    found = table.stat()
    assert (table.read_text(), found.st_mode & 0o777, (found.st_uid, found.st_gid)) == ("new", 0o640, owner)


def test_a_read_only_file_and_a_link_to_itself_are_refused(table):
    table.chmod(0o444)
    Path("loop.csv").symlink_to("loop.csv")
    for name, cause in ((table, "read-only"), ("loop.csv", "leads back to itself")):
        with pytest.raises(TactfulError, match=cause), write_table(name):
            pytest.fail("The work began.")


def test_what_the_shell_opened_is_appended_to_or_refused(table):
    def run(*arguments, stdin=os.devnull, stdout="log"):
        with Path(stdin).open() as given, Path(stdout).open("a") as appended:
            return subprocess.run([*SCORE, *arguments], stdin=given, stdout=appended, stderr=subprocess.PIPE)

    Path("log").write_text("earlier\n")
    assert run("-i", table, "-o", "/dev/stdout").returncode == 0
    assert Path("log").read_text().startswith('earlier\n{"id": "1"')
    assert b"would lose its columns" in run("--format", "text", "-o", table, stdin=table).stderr
    assert b"is an input" in run("-i", table, stdout=table).stderr
    assert table.read_text() == TABLE


@pytest.mark.parametrize(
    ("load", "content", "cause"),
    [
        (load_domain, '{"keep": ["a"], "keep": ["b"]}', "'keep' twice"),
        (load_domain, '{"keep": [], "phrase": []}', "'phrase' is unknown.*'phrases'"),
        (load_domain, '{"phrases": [{"text": "Thanks!", "cuont": 2}]}', "'cuont'.*'count'"),
        (load_channel, '{"at_risk": [], "Safe": []}', "'Safe' is unknown.*'safe'"),
    ],
)
def test_a_misspelt_or_repeated_key_is_named(tmp_path, load, content, cause):
    (path := tmp_path / "file.json").write_text(content)
    with pytest.raises(TactfulError, match=cause):
        load(path)
