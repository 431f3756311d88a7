"""Atomic writes, the cache folder, and the JSON files that users keep (readers, channels, models)."""

import difflib
import glob
import json
import os
import secrets
import shutil
import tempfile
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from tactful import _guards
from tactful.errors import FatalError, TactfulError

MAX_DOCUMENT_BYTES = 20_000_000


class WriteError(FatalError):
    """The disk is full or cannot be written to. Nothing is wrong with the input."""

    @classmethod
    def of(cls, path: Path, error: OSError) -> "WriteError":
        return cls(f"Cannot write {path}: {error.strerror or error}. Check the free space and permissions.")


def cache_folder() -> Path:
    if chosen := os.environ.get("TACTFUL_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tactful"


def check_writable(path: Path) -> None:
    """Call this before long work, so that a slip in the output's name does not waste it."""
    if _guards.is_stream(path):
        return
    if path.is_dir():
        raise TactfulError(f"{path} is a folder. Name a file to write.")
    check_parent(path)
    _guards.refuse_read_only(path)


def hidden_beside(path: Path, ending: str) -> Path:
    """A name that belongs to `path` alone, and is short enough for any file system."""
    final = Path(os.path.realpath(path))
    # A folder may be a mount point, or the only place that can be written to.
    if final.is_dir():
        return final / f".tactful.{ending}"
    name = (
        final.name if len(final.name) <= 50 else f"{final.name[:40]}-{zlib.crc32(os.fsencode(final.name)):x}"
    )
    return final.parent / f".{name}.{ending}"


def clear_partials(path: Path) -> None:
    """Delete what killed runs had written of `path`. The caller must know that no live run is writing it."""
    stem = hidden_beside(path, "")
    for partial in stem.parent.glob(f"{glob.escape(stem.name)}{'[0-9a-f]' * 8}.part"):
        _remove(partial)


def check_parent(path: Path) -> None:
    if not path.parent.is_dir():
        raise TactfulError(f"Cannot write {path}: the folder {path.parent} does not exist. Create it first.")


@contextmanager
def open_stream(path: Path) -> Iterator[BinaryIO]:
    """A device, a pipe or an open descriptor, to be written from where it stands."""
    descriptor = _guards.descriptor_of(path)
    with (
        _writing(path),
        path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as file,
    ):
        yield file


@contextmanager
def atomic_path(path: Path, private: bool = False) -> Iterator[Path]:
    """Yield a place to write that becomes `path` only if the block ends without an error.

    A file that is replaced keeps its owner and permissions. A new one that is `private` is its owner's alone.
    """
    check_writable(path)
    if _guards.is_stream(path):
        with open_stream(path) as stream, tempfile.TemporaryDirectory() as folder:
            yield (partial := Path(folder, "output"))
            with partial.open("rb") as written:
                shutil.copyfileobj(written, stream)
        return
    final, seen = path.resolve(), _guards.first_seen(path)  # Renaming over a link would cut it.
    with _partial(path) as partial:
        partial.touch(0o600 if private or final.exists() else 0o666, exist_ok=False)
        _give_owner(partial, final)
        yield partial
        _to_disk(partial)
        _guards.refuse_changed(path, seen)
        _put_in_place(partial, final)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Like `atomic_path`. In a folder that exists, files are replaced once all are whole. Others stay."""
    if _guards.is_stream(path) or path.is_file():
        raise TactfulError(f"{path} is a file. Name a folder to write.")
    seen = {file: _guards.first_seen(file) for file in path.rglob("*")}
    with _partial(path) as partial:
        partial.mkdir(0o700 if path.exists() else 0o777)
        yield partial
        files = {file: path / file.relative_to(partial) for file in partial.rglob("*") if file.is_file()}
        for file in files:
            _to_disk(file)
        if not path.exists():
            partial.rename(path.resolve())
            return
        for file, final in files.items():
            _guards.refuse_read_only(final)
            _guards.refuse_changed(final, seen.get(final))
            _give_owner(file, final)
        for file, final in sorted(files.items()):
            final.parent.mkdir(parents=True, exist_ok=True)
            _put_in_place(file, final)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WriteError.of(path, error) from error


@contextmanager
def _partial(path: Path) -> Iterator[Path]:
    check_parent(path)
    partial = hidden_beside(path, f"{secrets.token_hex(4)}.part")
    try:
        with _writing(path):
            yield partial
    finally:
        _remove(partial)


def _give_owner(partial: Path, final: Path) -> None:
    old, new = (final if final.exists() else partial).stat(), partial.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(partial, old.st_uid, old.st_gid)
        except PermissionError:
            raise TactfulError(
                f"Replacing {final} would change its owner or group. Give -o another name."
            ) from None


def _put_in_place(partial: Path, final: Path) -> None:
    if final.exists():
        # Its mode and access lists, but not its age.
        shutil.copystat(final, partial)
        os.utime(partial)
        _guards.forget(final)
    partial.replace(final)


def _to_disk(path: Path) -> None:
    """Without this, a power cut just after the rename could leave neither the old content nor the new."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _remove(path: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def write_document(
    path: Path, kind: str, format_number: int, content: Mapping[str, Any], private: bool = False
) -> None:
    document = {"kind": kind, "format": format_number, **content}
    _guards.refuse_input(path, kind)
    with atomic_path(path, private) as partial:
        partial.write_text(json.dumps(document, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_object(path: Path, kind: str) -> dict[str, Any]:
    """Read a JSON object of any kind and format. `kind` only words the errors."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise TactfulError(f"The {kind} file {path} gives the key {key[:40]!r} twice. Join the two.")
            found[key] = value
        return found

    _guards.note_input(path, kind)
    try:
        if path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise TactfulError(f"{path} is over 20 MB, too large for a {kind} file. Check the path.")
        document = json.loads(path.read_bytes(), object_pairs_hook=without_repeats)
    except OSError as error:
        raise TactfulError(
            f"Cannot read the {kind} file {path}: {error.strerror}. Check the path."
        ) from error
    except (ValueError, RecursionError) as error:
        raise TactfulError(
            f"The {kind} file {path} is damaged: it is not valid JSON ({error}). Restore it or make it again."
        ) from error
    if not isinstance(document, dict):
        raise TactfulError(f"{path} is not a {kind} file: it must hold a JSON object. Check the path.")
    return document


def read_document(path: Path, kind: str, newest_format: int) -> dict[str, Any]:
    """Read a stored JSON file. One without `kind` or `format` passes, for its reader to judge."""
    document = read_object(path, kind)
    if document.get("kind", kind) != kind:
        raise TactfulError(f"{path} is a {document['kind']} file, not a {kind} file. Check the path.")
    format_number = document.get("format", newest_format)
    if type(format_number) is not int or format_number < 1:
        raise TactfulError(
            f"The {kind} file {path} is damaged: 'format' must be a whole number. Restore it or make it "
            f"again."
        )
    if format_number > newest_format:
        raise TactfulError(
            f"The {kind} file {path} has format {format_number}, and this version of Tactful reads up to "
            f"{newest_format}. Upgrade Tactful."
        )
    return document


def misspelt_key(document: Mapping[str, Any], known: Collection[str]) -> str | None:
    """What is wrong with the first key that nothing reads. One that begins with _ is a person's comment."""
    known = ["kind", "format", "name", "description", "comment", "note", *known]
    key = next((key for key in map(str, document) if key not in known and not key.startswith("_")), None)
    if key is None:
        return None
    close = difflib.get_close_matches(key[:40].lower(), known, 1)
    hint = f"it may be a slip for {close[0]!r}" if close else "a comment's key must begin with _"
    return f"The key {key[:40]!r} is unknown: {hint}"
