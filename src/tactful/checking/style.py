"""A house style: what a team's messages may sound like. docs/check.md describes each key."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from tactful.checking.values import COUNT, FLAG, NAME, PHRASES, RANGE, SWAPS, checked_table, hint
from tactful.errors import TactfulError

Range = tuple[float, float]
_SHIPPED = Path(__file__).with_name("styles")
KEYS = {
    "extends": NAME,
    "formality": RANGE,
    "politeness": RANGE,
    "forbid": PHRASES,
    "prefer": SWAPS,
    "max-apologies": COUNT,
    "max-emoji": COUNT,
    "promises": FLAG,
    "admissions": FLAG,
    "curt": FLAG,
}


@dataclass(frozen=True)
class Style:
    """The default asks for nothing but civility."""

    formality: Range | None = None
    politeness: Range | None = None
    forbid: tuple[str, ...] = ()
    prefer: tuple[tuple[str, str], ...] = ()  # A phrase, and what to say in its place.
    max_apologies: int | None = None
    max_emoji: int | None = None
    promises: bool = True
    admissions: bool = True
    curt: bool = False


def style_from(table: Mapping[str, Any], place: str, elsewhere: Mapping[str, str] = {}) -> Style:
    """Its keys replace those of the style that it extends, but its phrases are added."""
    chosen = checked_table(table, KEYS, place, elsewhere)
    base = shipped_style(chosen.pop("extends"), f"{place}: ") if "extends" in chosen else Style()
    if "promises" in chosen:
        chosen.setdefault("admissions", chosen["promises"])
    chosen["forbid"] = tuple(dict.fromkeys((*base.forbid, *chosen.get("forbid", ()))))
    chosen["prefer"] = tuple((dict(base.prefer) | chosen.get("prefer", {})).items())
    return replace(base, **chosen)


@cache
def style_names() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in _SHIPPED.glob("*.toml")))


@cache
def shipped_style(name: str, place: str = "") -> Style:
    if name not in style_names():
        raise TactfulError(f"{place}There is no style named {name[:60]!r}. {hint(name, style_names())}")
    return style_from(tomllib.loads((_SHIPPED / f"{name}.toml").read_text(encoding="utf-8"))["style"], name)
