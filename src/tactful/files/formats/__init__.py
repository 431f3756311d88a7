"""One module per file format. Each defines `FORMAT`, and is found by being here."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, cast

from tactful._guards import tell
from tactful.errors import TactfulError
from tactful.files.rows import Contents, Origin
from tactful.files.source import Source

WriteRecord = Callable[[Mapping[str, Any]], object]


@dataclass(frozen=True, slots=True)
class Sink:
    stream: BinaryIO
    format: "Format"
    columns: Sequence[str] = ()  # those known beforehand, so that a table with no rows keeps its header
    exact: bool = False  # leave formulas as they are
    origin: Origin = field(default_factory=Origin)
    path: Path | None = None
    in_place: bool = False  # the output will replace the input
    row_for_row: bool = True  # each row of the input is written once
    folder: Path | None = None  # to fill in place of the stream, for a format that is a folder

    def open(self) -> AbstractContextManager[WriteRecord]:
        own = self.origin.write_back if self.origin.format == self.format.name else None
        return cast(AbstractContextManager[WriteRecord], own(self)) if own else self.open_anew()

    def open_anew(self) -> AbstractContextManager[WriteRecord]:
        assert self.format.write
        return self.format.write(self)

    def cannot_keep(self, what: str) -> None:
        """Nothing is lost while the input still exists, so a copy only says what it lacks."""
        if self.in_place:
            raise would_lose(self.path, what)
        tell(f"{self.path or 'The output'} may lack some of the input: {what}.")


def would_lose(path: Path | None, what: str) -> TactfulError:
    return TactfulError(f"Writing over {path} would lose {what}. Give -o another name.")


@dataclass(frozen=True, slots=True)
class Format:
    """`read` takes the names that the header is likely to have. `write` finishes the file on a clean exit."""

    name: str
    suffixes: tuple[str, ...]
    read: Callable[[Source, Sequence[str]], Contents]
    write: Callable[[Sink], AbstractContextManager[WriteRecord]] | None = None
    has_fields: bool = True
    signature: bytes = b""  # how a binary file begins
    is_folder: bool = False
    # Whether an input is in this format, where no suffix or signature can tell.
    recognises: Callable[[Source], bool] | None = None


@cache
def formats() -> dict[str, Format]:
    modules = (importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return {module.FORMAT.name: module.FORMAT for module in modules}


def format_named(name: str, option: str) -> Format:
    if found := formats().get(name.lower()):
        return found
    raise TactfulError(f"There is no format named '{name}'. Give {option} one of: {', '.join(formats())}.")


def is_gzip_name(path: Path) -> bool:
    return path.suffix.lower() in (".gz", ".gzip")


def plain_suffix(path: Path) -> str:
    """`.csv` for both a.csv and a.csv.gz."""
    return (Path(path.stem) if is_gzip_name(path) else path).suffix.lower()


def format_of(path: Path | None) -> Format | None:
    suffix = plain_suffix(path) if path else None
    return next((each for each in formats().values() if suffix in each.suffixes), None)


def has_telling_name(source: Source) -> bool:
    """Whether a suffix or a signature settles the format, or it is a folder. Then no text is looked at."""
    if source.folder or ((named := format_of(Path(source.name))) and named.has_fields):
        return True
    return any(
        each.signature and source.first_bytes().startswith(each.signature) for each in formats().values()
    )
