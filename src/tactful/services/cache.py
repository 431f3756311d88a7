"""A service's answers on disk, so that none is paid or waited for twice. What was asked is kept as a hash."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Literal

from tactful._storage import cache_folder
from tactful.errors import TactfulError

FORMAT = 1
Kind = Literal["translations", "chat"]


@dataclass(frozen=True)
class Cache:
    database: sqlite3.Connection
    kind: Kind
    scope: str

    def find(self, texts: Iterable[str]) -> dict[str, str]:
        query = f"SELECT * FROM {self.kind} WHERE key = ?"
        rows = ((text, self.database.execute(query, [self._key(text)]).fetchone()) for text in texts)
        return {text: row[1] for text, row in rows if row}

    def store(self, answers: Mapping[str, str]) -> None:
        rows = [(self._key(text), answer) for text, answer in answers.items()]
        with self.database:
            self.database.executemany(f"INSERT OR REPLACE INTO {self.kind} VALUES (?, ?)", rows)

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
            database.execute(
                f"CREATE TABLE IF NOT EXISTS {kind} (key BLOB PRIMARY KEY, answer TEXT NOT NULL)"
            )
            yield Cache(database, kind, scope)
    except sqlite3.Error as error:
        raise TactfulError(
            f"Cannot use the cache {path}: {error}. Check the free space, or delete the file."
        ) from error
