"""Finds the files of public corpora, and downloads them when asked to."""

import hashlib
import os
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tactful._storage import atomic_path, cache_folder
from tactful.errors import TactfulError


@dataclass(frozen=True)
class Corpus:
    name: str
    credit: str
    licence: str
    open: bool
    files: dict[str, dict[str, str]]


@cache
def sources() -> dict[str, Corpus]:
    table = tomllib.loads(Path(__file__).with_name("sources.toml").read_text(encoding="utf-8"))
    return {name: Corpus(name, **entry) for name, entry in table.items()}


def data_folder() -> Path:
    return Path(os.environ.get("TACTFUL_DATA") or cache_folder() / "data")


def locate(source: str, file: str) -> Path:
    """The path of one checked file of a corpus. Never downloads."""
    path = data_folder() / source / file
    if not path.is_file():
        raise TactfulError(
            f"The corpus '{source}' is not in {data_folder()}. Run `tactful download {source}`, "
            "or set TACTFUL_DATA to a folder that holds it."
        )
    if _sha256(path.read_bytes()) != sources()[source].files[file]["sha256"]:
        raise TactfulError(
            f"{path} is not the published file. Delete it and run `tactful download {source}`."
        )
    return path


def download(source: Corpus) -> None:
    import httpx

    for file, entry in source.files.items():
        path = data_folder() / source.name / file
        if path.is_file() and _sha256(path.read_bytes()) == entry["sha256"]:
            continue
        try:
            content = httpx.get(entry["url"], follow_redirects=True, timeout=60).raise_for_status().content
        except httpx.HTTPError as error:
            raise TactfulError(f"Cannot download {entry['url']}: {error}. Check the connection.") from error
        if _sha256(content) != entry["sha256"]:
            raise TactfulError(f"{entry['url']} did not match its checksum, so it was not saved. Try again.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(path) as partial:
            partial.write_bytes(content)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
