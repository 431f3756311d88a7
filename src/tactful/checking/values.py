"""The kinds of value that a setting may have, and the error for a wrong key or value."""

from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from tactful.errors import TactfulError

MOST_PHRASES, LONGEST_PHRASE = 5000, 200


class Kind(NamedTuple):
    description: str
    holds: Callable[[Any], bool]


def _is_score(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and -3 <= value <= 3


def _is_range(value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return False
    return all(map(_is_score, value)) and value[0] < value[1]


def _are_strings(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)


def _are_phrases(value: Any, least: int = 1) -> bool:
    if not _are_strings(value) or len(value) > MOST_PHRASES:
        return False
    return all(least <= len(phrase.strip()) <= LONGEST_PHRASE for phrase in value)


def _are_swaps(value: object) -> bool:
    return isinstance(value, Mapping) and _are_phrases(list(value)) and _are_phrases(list(value.values()), 0)


_LIMITS = f"up to {MOST_PHRASES:,} phrases of 1 to {LONGEST_PHRASE} characters"
SCORE = Kind("a number from -3 to 3", _is_score)
RANGE = Kind("two numbers from -3 to 3, the lower first, as in [-1, 1.5]", _is_range)
COUNT = Kind("a whole number, 0 or more", lambda value: type(value) is int and value >= 0)
FLAG = Kind("true or false", lambda value: isinstance(value, bool))
NAME = Kind("a name in quotes", lambda value: isinstance(value, str))
STRINGS = Kind("a list of strings", _are_strings)
PHRASES = Kind(f"a list of {_LIMITS}", _are_phrases)
SWAPS = Kind(
    f'a table of {_LIMITS}, each with what to say instead, as in {{"log in" = "sign in"}}', _are_swaps
)
TABLE = Kind("a table, with its name in brackets on a line above its keys", lambda v: isinstance(v, Mapping))


def checked_table(
    table: Mapping[str, Any], kinds: Mapping[str, Kind], place: str, elsewhere: Mapping[str, str] = {}
) -> dict[str, Any]:
    """The values by field name. `elsewhere` says where keys belong that are right in another table."""
    chosen = {}
    for key, value in table.items():
        name = str(key).replace("_", "-")
        if name not in kinds:
            remedy = f"Move it {elsewhere[name]}." if name in elsewhere else hint(name, kinds)
            raise TactfulError(f"{place}: there is no setting named {str(key)[:60]!r}. {remedy}")
        if not kinds[name].holds(value):
            raise TactfulError(f"{place}: '{key}' must be {kinds[name].description}. Correct it.")
        chosen[name.replace("-", "_")] = tuple(value) if isinstance(value, list) else value
    return chosen


def hint(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name[:60].lower(), known, 1)
    return f"Did you mean '{close[0]}'?" if close else f"Choose from: {', '.join(known)}."
