"""A service's answers on disk, so that none is paid or waited for twice. What was asked is kept as a hash.

An answer holds most of a user's message, so it is private, and is erased after `DAYS` days.
"""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from tactful._storage import cache_folder
from tactful.errors import TactfulError

FORMAT = 2
DAYS = 30
Kind = Literal["translations", "chat"]


@dataclass(frozen=True)
class Cache:
    database: sqlite3.Connection
    scope: str

    def find(self, texts: Iterable[str]) -> dict[str, str]:
        query = "SELECT answer FROM answers WHERE key = ?"
        rows = ((text, self.database.execute(query, [self._key(text)]).fetchone()) for text in texts)
        return {text: row[0] for text, row in rows if row}

    def store(self, answers: Mapping[str, str]) -> None:
        rows = [(self._key(text), answer, time.time()) for text, answer in answers.items()]
        with self.database:
            self.database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self.scope}\0{text}".encode()).digest()


@contextmanager
def open_cache(kind: Kind, scope: str) -> Iterator[Cache]:
    """A connection of its own for each use, so that threads and processes can share the file."""
    path = cache_folder() / kind / f"format-{FORMAT}.sqlite3"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise TactfulError(
            f"Cannot make the cache {path}: {error.strerror}. "
            "Set TACTFUL_CACHE to a folder that you can write to."
        ) from error
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.executescript(
                "PRAGMA secure_delete = ON;"
                "CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, answer TEXT, stored REAL);"
                "CREATE INDEX IF NOT EXISTS by_age ON answers (stored);"
            )
            _migrate(database, path.with_name("format-1.sqlite3"))
            with database:
                database.execute("DELETE FROM answers WHERE stored < ?", [_oldest_kept()])
            yield Cache(database, scope)
    except sqlite3.Error as error:
        raise TactfulError(
            f"Cannot use the cache {path}: {error}. Check the free space, or run `tactful cache clear`."
        ) from error


def clear_caches() -> int:
    """Delete every answer, and return how many bytes they took. Downloaded corpora stay."""
    freed = 0
    for file in _files():
        freed += file.stat().st_size
        file.unlink()
    return freed


def drop_unused_caches() -> None:
    """Answers must expire even if their service is never used again."""
    with suppress(OSError, RuntimeError):  # There may be no home folder.
        for file in _files():
            if file.stat().st_mtime < _oldest_kept():
                file.unlink()


def _files() -> list[Path]:
    return [file for kind in get_args(Kind) for file in (cache_folder() / kind).glob("format-*.sqlite3*")]


def _oldest_kept() -> float:
    return time.time() - DAYS * 86_400


def _migrate(database: sqlite3.Connection, old: Path) -> None:
    """Format 1 had no dates. Its chat replies are dropped, since refused ones cannot be told among them."""
    with suppress(FileNotFoundError):
        stored = old.stat().st_mtime
        with suppress(sqlite3.Error), closing(sqlite3.connect(old)) as earlier, database:
            rows = earlier.execute("SELECT key, answer, ? FROM translations", [stored])
            database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", rows)
        old.unlink()
