"""Reads and writes channel files, and finds the presets. docs/channels.md gives the format."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tactful._storage import misspelt_key, read_document, write_document
from tactful.channels.channel import Channel
from tactful.errors import TactfulError
from tactful.strategies.catalogue import catalogue, strategy_name

FORMAT = 1
_PRESETS = Path(__file__).with_name("presets")


def preset_names() -> list[str]:
    return sorted(file.stem for file in _PRESETS.glob("*.json"))


def load_channel(name_or_path: str | os.PathLike[str] | Mapping[str, Any] | Channel) -> Channel:
    """A preset by its name, a channel file, or its contents. A Channel is returned as it is."""
    if isinstance(name_or_path, Channel):
        return name_or_path
    if isinstance(name_or_path, Mapping):
        return _inline(name_or_path)
    path = _PRESETS / f"{name_or_path}.json" if name_or_path in preset_names() else Path(name_or_path)
    if not os.path.exists(path) or name_or_path == "":  # noqa: PTH110 (Path.exists raises on a long name)
        raise TactfulError(
            f"There is no channel file or preset named '{name_or_path}'. Choose from "
            f"{', '.join(preset_names())}, or make a file with `tactful fit channel`."
        )
    document = read_document(path, "channel", FORMAT)
    try:
        return _channel(path.stem, document)
    except TactfulError as error:
        raise TactfulError(f"Cannot use the channel file {path}. {error}") from error


def save_channel(channel: Channel, path: Path) -> None:
    content: dict[str, Any] = {
        "description": channel.description,
        "at_risk": sorted(channel.at_risk),
        "safe": sorted(catalogue().keys() - channel.at_risk - channel.unknown),
        "unknown": sorted(channel.unknown),
        "strategies": {
            name: {"survival": channel.survival.get(name), "count": channel.counts.get(name)}
            for name in sorted({*channel.survival, *channel.counts})
        },
    }
    if channel.wordings:
        content["wordings"] = dict(channel.wordings)
    write_document(path, "channel", FORMAT, content)


def _inline(document: Mapping[str, Any]) -> Channel:
    if document.get("kind", "channel") != "channel":
        raise TactfulError("This is not a channel. Make one with `tactful fit channel`.")
    format_number = document.get("format", FORMAT)
    if type(format_number) is not int or format_number < 1:
        raise _damaged("The channel's 'format' must be a whole number")
    if format_number > FORMAT:
        raise TactfulError(
            f"The channel has format {format_number}, and this version of Tactful reads up to {FORMAT}. "
            "Upgrade Tactful."
        )
    try:
        return _channel("channel", document)
    except TactfulError as error:
        raise TactfulError(f"Cannot use the channel. {error}") from error


def _channel(name: str, document: Mapping[str, Any]) -> Channel:
    if "at_risk" not in document:
        raise _damaged("It has no 'at_risk' list")
    if problem := misspelt_key(document, ("at_risk", "safe", "unknown", "strategies", "wordings")):
        raise _damaged(problem)
    at_risk, safe, unknown = (_names(document, key) for key in ("at_risk", "safe", "unknown"))
    if twice := at_risk & safe | at_risk & unknown | safe & unknown:
        raise _damaged(f"{min(twice)} is in more than one of 'at_risk', 'safe' and 'unknown'")
    if "safe" in document:
        # So a strategy that is newer than the file is not taken to be safe.
        unknown = frozenset(catalogue()) - at_risk - safe
    description, evidence = document.get("description", ""), document.get("strategies", {})
    if not isinstance(description, str):
        raise _damaged("'description' must be text")
    if not isinstance(evidence, dict) or not all(isinstance(entry, dict) for entry in evidence.values()):
        raise _damaged("'strategies' must give each strategy a 'survival' and a 'count'")
    survival, counts = {}, {}
    for given, entry in evidence.items():
        if problem := misspelt_key(entry, ("survival", "count")):
            raise _damaged(problem)
        strategy, rate, count = strategy_name(given), entry.get("survival"), entry.get("count")
        if rate is not None:
            if type(rate) not in (int, float) or not 0 <= rate <= 1:
                raise _damaged(f"The survival of {strategy} must be a number from 0 to 1")
            if strategy not in unknown:
                survival[strategy] = float(rate)
        if count is not None:
            if type(count) is not int or count < 0:
                raise _damaged(f"The count of {strategy} must be a whole number, 0 or more")
            counts[strategy] = count
    return Channel(name, survival, at_risk, unknown, counts, description, _wordings(document))


def _wordings(document: Mapping[str, Any]) -> dict[str, float]:
    rates = document.get("wordings", {})
    if not isinstance(rates, dict) or not all(
        type(r) in (int, float) and 0 <= r <= 1 for r in rates.values()
    ):
        raise _damaged("'wordings' must give each wording a survival from 0 to 1")
    return {wording: float(rate) for wording, rate in rates.items()}


def _names(document: Mapping[str, Any], key: str) -> frozenset[str]:
    names = document.get(key, [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise _damaged(f"'{key}' must be a list of strategy names")
    return frozenset(map(strategy_name, names))


def _damaged(cause: str) -> TactfulError:
    return TactfulError(f"{cause}. Correct it, or make it again with `tactful fit channel`.")
