"""One module per kind of document. Each defines `FORMAT`, and is found by being here."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import PurePath

from tactful.checking.passages import Passage
from tactful.errors import TactfulError

# Read as text, these would seem to have nothing wrong, since all that they say is in quotes or tags.
_NOT_READ = (
    ".xlf .xliff .resx .plist .stringsdict .xcstrings .jsonl .ndjson .ipynb .toml .properties .ini "
    ".py .js .jsx .ts .tsx .vue .java .kt .swift .go .rs .rb .php .c .cpp .cs .sh"
).split()


class OtherFormat(TactfulError):
    """The suffix is one of ours, but such a file holds no messages."""


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[str, str], Iterator[Passage]]  # From the text, and a name for it in errors.


@cache
def formats() -> dict[str, Format]:
    modules = (importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return {module.FORMAT.name: module.FORMAT for module in modules}


@cache
def suffixes() -> dict[str, str]:
    return {suffix: each.name for each in formats().values() for suffix in each.suffixes}


def format_of(path: PurePath) -> str:
    """A file of an unknown kind is plain text."""
    suffix = path.suffix.lower()
    if suffix in _NOT_READ:
        raise TactfulError(
            f"Cannot check {path}: its messages are in a format that is not read. "
            f"Export them as one of: {', '.join(sorted(suffixes()))}."
        )
    return suffixes().get(suffix, "text")


def passages_in(text: str, format: str, name: str = "The text") -> Iterator[Passage]:
    if format not in formats():
        raise TactfulError(f"There is no format named '{format}'. Choose from: {', '.join(formats())}.")
    for passage in formats()[format].read(text, name):
        yield from passage.parts()
