import json
from pathlib import Path

import pytest

from tactful.errors import TactfulError
from tactful.models import folders


def save(folder, kind="toy", **files):
    with folders.saving(folder, kind, 1, {"size": 3}) as staging:
        for name, text in (files or {"words": "old"}).items():
            (staging / name).write_text(text)
    return folder


def names(folder):
    return sorted(entry.name for entry in folder.iterdir())


def test_a_saved_model_opens_with_its_manifest(tmp_path):
    folder = save(tmp_path / "new" / "model")
    assert folders.kind_of(folder) == "toy"
    with folders.opening(folder, "toy", 1) as manifest:
        assert manifest == {"kind": "toy", "format": 1, "size": 3, "files": ["words"]}


def test_a_new_model_replaces_the_old_and_keeps_the_users_own_files(tmp_path):
    folder = save(tmp_path / "model", words="old", outdated="old")
    (folder / "notes.txt").write_text("mine")
    save(folder, words="new")
    assert names(folder) == ["manifest.json", "notes.txt", "words"]
    assert (folder / "words").read_text() == "new"
    assert names(tmp_path) == ["model"]


def test_an_interrupted_save_leaves_the_old_model(tmp_path):
    folder = save(tmp_path / "model")
    with pytest.raises(KeyboardInterrupt), folders.saving(folder, "toy", 1, {}) as staging:
        (staging / "words").write_text("half")
        raise KeyboardInterrupt
    assert (folder / "words").read_text() == "old"
    assert names(tmp_path) == ["model"]


def test_the_current_folder_and_a_link_stay_what_they_are(tmp_path, monkeypatch):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to("real")
    save(tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    monkeypatch.chdir(tmp_path / "real")
    save(Path(), words="new")
    assert names(Path()) == ["manifest.json", "words"]
    assert Path("words").read_text() == "new"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("thesis.txt", "years of work", "not a readable model"),
        ("manifest.json", '{"name": "a web app"}', "not a readable model"),
        ("manifest.json", '{"kind": "other", "format": 1}', "kind 'other'"),
    ],
)
def test_a_folder_that_holds_something_else_is_never_replaced(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(TactfulError, match=cause):
        save(tmp_path)
    with pytest.raises(TactfulError, match="is a file"):
        save(tmp_path / name / "model")
    assert names(tmp_path) == [name] and (tmp_path / name).read_text() == text


def test_a_pickle_is_not_saved(tmp_path):
    with pytest.raises(TactfulError, match="pickle"):
        save(tmp_path / "model", **{"pytorch_model.bin": ""})
    assert names(tmp_path) == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: folder.rename(folder.with_name("moved")), "does not exist"),
        (lambda folder: (folder / "manifest.json").unlink(), "no manifest.json"),
        (lambda folder: (folder / "manifest.json").write_text("{"), "not valid JSON"),
        (lambda folder: (folder / "manifest.json").write_text('{"kind": "toy", "format": 2}'), "Upgrade"),
        (lambda folder: (folder / "manifest.json").write_text('{"kind": "x", "format": 1}'), "kind 'x'"),
        (lambda folder: (folder / "words").unlink(), "words is missing"),
        (lambda folder: (folder / "words").write_text("[1,"), "damaged"),
    ],
)
def test_a_folder_that_cannot_be_opened_says_why(tmp_path, spoil, cause):
    folder = save(tmp_path / "model", words="[]")
    spoil(folder)
    with pytest.raises(TactfulError, match=cause), folders.opening(folder, "toy", 1):
        json.loads((folder / "words").read_text())


def test_only_its_owner_can_read_a_model(tmp_path):
    (tmp_path / "open").mkdir(0o755)
    assert save(tmp_path / "new").stat().st_mode & 0o077 == 0
    assert [file.stat().st_mode & 0o077 for file in save(tmp_path / "open").iterdir()] == [0, 0]
