"""Writes out a cell as its format shows it, but never rounded. Dates come out as ISO 8601."""

import math
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any

from tactful.files.values import Shown

GENERAL = "General"
_PIECE = re.compile(r'"[^"]*"?|\\.|[_*].|\[[^\]]*\]?|general|E[+-]0+|.', re.IGNORECASE | re.DOTALL)
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)


def shown(value: Any, code: str) -> str:
    if isinstance(value, str):
        return _unescaped(value) if "_x" in value else value
    if isinstance(value, bool):
        return Shown.of(str(value).upper(), value, GENERAL, is_number=False)
    if isinstance(value, date | time | timedelta):
        return Shown.of(_moment(value, code), value, code, is_number=False)
    return Shown.of(_number(value, _sections(code)), value, code) if math.isfinite(value) else str(value)


def _unescaped(text: str) -> str:
    units = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """The pieces of the formats for positive numbers, negative ones and zero."""
    sections: list[list[str]] = [[]]
    for piece in _PIECE.findall(code[:255]):
        if piece == ";":
            sections.append([])
        else:
            sections[-1].append(piece)
    return sections


def _moment(value: date | time | timedelta, code: str) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if not isinstance(value, datetime):
        return value.isoformat()
    shows_time = any(piece in ("h", "H", "s", "S") for piece in _sections(code)[0])
    return value.isoformat(" ", "seconds") if shows_time or value.time() != time() else str(value.date())


def _general(value: float) -> str:
    """Excel keeps 15 digits, so 0.1 + 0.2 is 0.3. A long id keeps them all, however narrow its column."""
    return str(int(value)) if value == int(value) and abs(value) < 1e20 else f"{value:.15g}"


def _number(value: float, sections: list[list[str]]) -> str:
    conditional = any(re.match(r"\[[<>=]", piece) for piece in sections[0])
    own_sign = value < 0 and len(sections) > 1 and not conditional
    pieces = sections[-1] if conditional else sections[1] if own_sign else sections[0]
    places = [index for index, piece in enumerate(pieces) if piece in _DIGITS]
    # Fractions and numbers scaled to thousands would hide too much.
    if not places or "/" in pieces or pieces[places[-1] + 1 : places[-1] + 2] == [","]:
        return _general(value)
    point = pieces.index(".") if "." in pieces else places[-1] + 1
    before, after = pieces[:point], pieces[point + 1 :] if "." in pieces else pieces[point:]
    decimals = [piece for piece in after if piece in _DIGITS]
    size = Decimal(f"{abs(value):.15g}" if isinstance(value, float) else abs(value))
    size = size.scaleb(2 * pieces.count("%"), _EXACT)
    if any(len(piece) > 2 and piece[0] in "Ee" for piece in pieces):
        return text if float(text := f"{value:.{len(decimals)}E}") == value else _general(value)
    rounded = size.quantize(Decimal(1).scaleb(-len(decimals)), context=_EXACT)
    if rounded != size:
        return _general(value)
    whole, _, fraction = f"{rounded:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    text = _whole_part(whole.lstrip("0").rjust(before.count("0"), "0") or "0" * (not fraction), before)
    text += f".{fraction}" * bool(fraction) + "".join(_literal(p) for p in after if p not in _DIGITS)
    return "-" * (value < 0 and not own_sign) + text.strip()


def _whole_part(digits: str, pieces: list[str]) -> str:
    """Digits fill the places from the right, as in 000-00-0000, and the first place takes the rest."""
    places = [index for index, piece in enumerate(pieces) if piece in _DIGITS]
    if not places:
        return "".join(map(_literal, pieces)) + digits
    if "," in pieces[places[0] : places[-1]]:
        grouped = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", digits)
        return "".join(
            [*map(_literal, pieces[: places[0]]), grouped, *map(_literal, pieces[places[-1] + 1 :])]
        )
    filled = [_literal(piece) for piece in pieces]
    for index in reversed(places):
        filled[index], digits = (digits, "") if index == places[0] else (digits[-1:], digits[:-1])
    return "".join(filled)


def _literal(piece: str) -> str:
    if piece.startswith("[$"):
        return piece[2:].rstrip("]").partition("-")[0]
    if piece[0] in "[_*":
        return ""
    return piece.strip('"') if piece[0] == '"' else piece.removeprefix("\\")
