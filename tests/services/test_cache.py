import os
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

from tactful._storage import cache_folder
from tactful.services import cache
from tactful.services.cache import open_cache

MONTH = 31 * 86_400


def store(kind="chat"):
    with open_cache(kind, "scope") as opened:
        opened.store({"Hello": "A private answer"})
    return next((cache_folder() / kind).iterdir())


def test_an_old_answer_is_erased_from_the_disk(monkeypatch):
    file = store()
    assert b"A private answer" in file.read_bytes()
    monkeypatch.setattr(cache, "time", SimpleNamespace(time=lambda: time.time() + MONTH))
    with open_cache("chat", "scope") as opened:
        assert opened.find(["Hello"]) == {}
    assert b"A private answer" not in file.read_bytes()


def test_any_command_drops_a_cache_that_is_no_longer_used(run_tactful):
    old, fresh = store("chat"), store("translations")
    os.utime(old, (0, time.time() - MONTH))
    run_tactful("show", "channel")
    assert fresh.exists() and not old.exists()


def test_one_command_clears_both_caches_and_no_corpus(run_tactful):
    files = [store("chat"), store("translations")]
    (cache_folder() / "data").mkdir()
    assert "Deleted" in run_tactful("cache", "clear").stderr
    assert not any(file.exists() for file in files) and (cache_folder() / "data").exists()


def test_the_first_releases_translations_are_carried_over():
    (folder := cache_folder() / "translations").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "data/translations-1.sqlite3", folder / "format-1.sqlite3")
    with open_cache("translations", "scope") as opened:
        assert opened.find(["Hello"]) == {"Hello": "Hola"}
    assert [file.name for file in folder.iterdir()] == ["format-2.sqlite3"]
