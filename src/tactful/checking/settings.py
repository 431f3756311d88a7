"""What counts as a finding. docs/check.md describes each setting."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path
from typing import Any

from tactful._guards import Stamp, stamp
from tactful.checking.style import KEYS, Style, shipped_style, style_from
from tactful.checking.values import FLAG, SCORE, STRINGS, TABLE, checked_table
from tactful.errors import TactfulError
from tactful.files.source import open_source

StyleSource = str | os.PathLike[str] | Mapping[str, Any] | Style
_KEYS = {
    "blunt-below": SCORE,
    "rude-below": SCORE,
    "instructions": FLAG,
    "allow": STRINGS,
    "exclude": STRINGS,
}


@dataclass(frozen=True)
class Settings:
    blunt_below: float = -0.3
    rude_below: float = -1.2
    instructions: bool = False
    allow: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    style: Style = field(default_factory=Style)
    folder: Path = Path()  # The patterns in `exclude` start here.

    def excludes(self, path: Path) -> bool:
        whole = path.resolve()
        if not whole.is_relative_to(self.folder.resolve()):
            return False
        inner = whole.relative_to(self.folder.resolve())
        names = [each.as_posix() for each in (inner, *inner.parents)] + list(inner.parts)
        patterns = [pattern.removeprefix("./").rstrip("/") for pattern in self.exclude]
        return any(fnmatch(name, pattern) for name in names if name != "." for pattern in patterns)


def load_settings(path: Path | None = None, near: Path | None = None) -> Settings:
    """From the file named, or the nearest that has any, at or above `near` or the working folder."""
    if path is not None:
        return _read(path, stamp(path)) or Settings(folder=path.parent)
    start = (near or Path()).absolute()
    for folder in (start, *start.parents):
        for file in (folder / ".tactful.toml", folder / "pyproject.toml"):
            if os.path.isfile(file) and (settings := _read(file, stamp(file))):  # noqa: PTH113 - it never raises.
                return settings
    return Settings()


def settings_for(style: StyleSource | Settings | None, around: Settings | None = None) -> Settings:
    """A style may be a shipped one's name, a settings file, or what a [style] table holds."""
    if isinstance(style, Settings):
        return style
    if isinstance(style, os.PathLike) or (isinstance(style, str) and style.lower().endswith(".toml")):
        return load_settings(Path(style))
    settings = around or load_settings()
    if style is None:
        return settings
    if isinstance(style, str):
        style = shipped_style(style)
    elif isinstance(style, Mapping):
        style = style_from(style, "The style")
    elif not isinstance(style, Style):
        raise TactfulError(f"A style cannot be {type(style).__name__}. Give a name, a .toml file or a dict.")
    return replace(settings, style=style)


@lru_cache(maxsize=64)
def _read(path: Path, as_of: Stamp | None) -> Settings | None:
    """A live bot asks at every reply, so a file is read again only once it has been saved again."""
    with open_source(path) as source:
        text = "".join(source.lines())
    is_shared = path.name == "pyproject.toml"
    if is_shared and "tactful" not in text:
        return None
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TactfulError(f"{path} is not valid TOML: {error}. Correct it.") from error
    tools = document.get("tool")
    if isinstance(tools, dict) and "tactful" in tools:
        return _settings(path, tools["tactful"])
    return None if is_shared else _settings(path, document)


def _settings(path: Path, table: Any) -> Settings:
    inner = table.pop("check", {}) if isinstance(table, dict) else None
    if not isinstance(inner, dict):
        raise TactfulError(f"{path}: Tactful's settings must be a table, as in [tool.tactful.check].")
    if twice := table.keys() & inner.keys():
        raise TactfulError(f"{path}: '{min(twice)}' is given twice. Join the two.")
    kinds = _KEYS | {"style": TABLE}
    chosen = checked_table(table | inner, kinds, str(path), dict.fromkeys(KEYS, "under [style]"))
    style = style_from(chosen.pop("style", {}), f"{path}, [style]", dict.fromkeys(_KEYS, "above [style]"))
    return Settings(**chosen, style=style, folder=path.parent)
