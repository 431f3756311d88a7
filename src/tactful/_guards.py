"""What an output may replace: no input of the run, no read-only file, and none that changed meanwhile."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from tactful.errors import TactfulError

Identity = tuple[int, int]  # the same under every name that a file has
Stamp = tuple[int, int, int]  # another whenever it is saved

_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/(\d{1,6})")


@dataclass
class _Run:
    report: Callable[[str], None]
    told: set[str] = field(default_factory=set)
    read_as: dict[Identity, set[str]] = field(default_factory=dict)
    stamps: dict[str, Stamp] = field(default_factory=dict)


_run: _Run | None = None


@contextmanager
def one_run(report: Callable[[str], None]) -> Iterator[None]:
    """Remember every file that is read inside the block, whichever option named it."""
    global _run
    outer, _run = _run, _Run(report)
    try:
        yield
    finally:
        _run = outer


def tell(note: str) -> None:
    """Pass a note about a file to whoever started the run, once."""
    if _run and note not in _run.told:
        _run.told.add(note)
        _run.report(note)


def identity(file: Path | int) -> Identity | None:
    """None for what is missing, or is a pipe or a device."""
    with suppress(OSError, ValueError):
        found = os.stat(file)  # noqa: PTH116 - it may be a descriptor.
        if stat.S_ISREG(found.st_mode) or stat.S_ISDIR(found.st_mode):
            return found.st_dev, found.st_ino
    return None


def stamp(path: Path) -> Stamp | None:
    with suppress(OSError):
        found = path.stat()
        return found.st_ino, found.st_size, found.st_mtime_ns
    return None


def note_input(file: Path | int, kind: str = "") -> None:
    if _run and (known := identity(file)):
        _run.read_as.setdefault(known, set()).add(kind)
        if isinstance(file, Path) and (seen := stamp(file)):
            _run.stamps.setdefault(os.path.realpath(file), seen)


def first_seen(path: Path) -> Stamp | None:
    """The file as this run read it, or else as it is now."""
    return (_run and _run.stamps.get(os.path.realpath(path))) or stamp(path)


def forget(path: Path) -> None:
    """The run is about to replace this file itself."""
    if _run and (known := identity(path)):
        _run.read_as.pop(known, None)
        _run.stamps.pop(os.path.realpath(path), None)


def refuse_input(file: Path | int, kind: str | None = None) -> None:
    """A stored file may be replaced by a new one of its `kind`."""
    if _run and (known := identity(file)) and (kinds := _run.read_as.get(known)) and kind not in kinds:
        name = file if isinstance(file, Path) else "The file that standard output goes to"
        raise TactfulError(f"{name} is an input of this run, and would be overwritten. Give -o another name.")


def refuse_changed(path: Path, seen: Stamp | None) -> None:
    if stamp(path) not in (seen, None):
        raise TactfulError(
            f"{path} changed during the run, so it was not replaced. Run it again, or give -o another name."
        )


def refuse_read_only(path: Path) -> None:
    # A rename needs no right to the file, and root needs none at all.
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise TactfulError(f"{path} is read-only. Make it writable, or give -o another name.")


def descriptor_of(path: Path) -> int | None:
    """The open file behind a name such as /dev/stdout. A rename would cut off what the shell appends to."""
    name = str(path.absolute())
    for _ in range(40):
        if found := _DESCRIPTOR.fullmatch(name):
            return int(found[1])
        if not os.path.islink(name):  # noqa: PTH114 - Path.is_symlink raises on a long name.
            return None
        name = os.path.normpath(Path(name).parent / Path(name).readlink())
    raise TactfulError(f"Cannot write {path}: it is a link that leads back to itself. Give -o another name.")


def is_stream(path: Path) -> bool:
    """Whether it is written as it stands, since renaming over a device or a pipe would destroy it."""
    return descriptor_of(path) is not None or (path.exists() and identity(path) is None)
