"""Finds the files to check."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from tactful.checking.formats import suffixes
from tactful.checking.settings import Settings
from tactful.errors import TactfulError

# Other people's text, and what tools write. The pre-commit hook leaves out the same.
_SKIPPED = ("node_modules", "site-packages", "__pycache__", "package-lock.json", "pnpm-lock.yaml")


def files_under(paths: Iterable[Path], settings: Settings) -> list[Path]:
    found: dict[Path, Path] = {}
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a long name.
            raise TactfulError(f"There is no file or folder named {path}. Check the path.")
        for file in _walk(path, settings) if path.is_dir() else [path]:
            if not settings.excludes(file):
                found.setdefault(file.resolve(), file)
    return list(found.values())


def _walk(folder: Path, settings: Settings) -> Iterator[Path]:
    for root, folders, names in os.walk(folder):
        here = Path(root)
        inner = (name for name in folders if _is_wanted(name) and not settings.excludes(here / name))
        folders[:] = sorted(name for name in inner if not (here / name / "pyvenv.cfg").exists())
        files = (here / name for name in sorted(names) if _is_wanted(name))
        # A link may lead out of the folder, to a file that --fix has no business changing.
        yield from (f for f in files if f.suffix.lower() in suffixes() and f.is_file() and not f.is_symlink())


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name not in _SKIPPED
