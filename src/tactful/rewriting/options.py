"""Turns what a user asks for into a rewriter, or says what is wrong with it."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, cast

from tactful.channels.channel import Channel
from tactful.channels.channel_files import load_channel
from tactful.errors import TactfulError
from tactful.measure.reader_files import load_reader
from tactful.measure.readers import Reader
from tactful.rewriting.aim import LEVELS, Aim, Goal, Level
from tactful.rewriting.circumstance import Circumstance, RoundTrip
from tactful.rewriting.editing.formality import Formality
from tactful.rewriting.plugins import Plugins, Preset
from tactful.rewriting.proposers import Proposer, proposers_for
from tactful.rewriting.proposers.markers.planner import MarkerPlanner
from tactful.rewriting.rewriter import Rewriter
from tactful.strategies.catalogue import strategy_name

MAX_ALTERNATIVES = 3
Location = str | os.PathLike[str]


class RewriteOptions(TypedDict, total=False):
    """The keyword arguments of `tactful.rewrite`. docs/python.md lists them."""

    formality: str | None
    keep: str | Iterable[str]
    alternatives: int
    sender: Location | Mapping[str, Any] | Reader | None
    receiver: Location | Mapping[str, Any] | Reader | None
    channel: Location | Mapping[str, Any] | Channel | None
    avoid: str | Iterable[str]
    verify: bool
    translator: str | None
    preset: str | None
    planner: str
    examples: Iterable[str]
    engine: Location | None
    read_all: bool


def build_rewriter(to: str | float | None, options: RewriteOptions, plugins: Plugins) -> Rewriter:
    options = cast(RewriteOptions, {name: value for name, value in options.items() if value is not None})
    if unknown := options.keys() - RewriteOptions.__annotations__:
        raise TactfulError(
            f"There is no option '{min(unknown)}'. Choose from: {', '.join(RewriteOptions.__annotations__)}."
        )
    formality, alternatives = options.get("formality"), options.get("alternatives", 0)
    if formality not in (None, "formal", "casual"):
        raise TactfulError(f"'{formality}' is not a formality. Choose formal or casual.")
    preset = _preset(options.get("preset"), plugins)
    if not isinstance(alternatives, int) or alternatives not in range(MAX_ALTERNATIVES + 1):
        raise TactfulError(f"Cannot offer {alternatives} alternatives. Ask for 0 to {MAX_ALTERNATIVES}.")
    circumstance = _circumstance(options, preset)
    if to is not None:
        level = _level(to)
    elif circumstance.avoid or any(map(options.get, ("sender", "receiver", "channel", "verify"))):
        level = "meant"
    else:
        level = "same" if formality else LEVELS["polite"]
    aim = Aim(level, circumstance, cast(Formality | None, formality), _terms(options.get("keep", ())))
    engine = options.get("engine")
    proposers = _proposers(
        preset.engine if engine is None else engine, _planner(options, preset, plugins), plugins
    )
    return Rewriter(aim, proposers, alternatives, preset.only_plans, bool(options.get("read_all")))


def _preset(name: str | None, plugins: Plugins) -> Preset:
    if name is None:
        return Preset()
    if name not in list(plugins.presets):
        raise TactfulError(f"There is no preset named '{name}'. Choose from: {', '.join(plugins.presets)}.")
    return plugins.presets[name]()


def _planner(options: RewriteOptions, preset: Preset, plugins: Plugins) -> MarkerPlanner:
    name, known = options.get("planner", "exact"), ["exact", *plugins.planners]
    if name not in known:
        raise TactfulError(f"There is no planner named '{name}'. Choose from: {', '.join(known)}.")
    if name == "exact":
        return preset.planner()
    return preset.planner(plugins.planners[name](list(options.get("examples", ()))))


def _proposers(engine: Location, planner: MarkerPlanner, plugins: Plugins) -> tuple[Proposer, ...]:
    """An engine that no proposer serves is a trained model's folder, and words the planner's plans."""
    found = proposers_for(engine, planner) if isinstance(engine, str) else []
    if found or engine == "edits":
        return (*found, planner)
    if plugins.engine_in is None:
        raise TactfulError(f"There is no engine named '{engine}'.")
    return (replace(planner, engine=plugins.engine_in(Path(engine))),)


def _level(to: str | float) -> Level:
    name = str(to).strip().lower().replace("_", "-").replace(" ", "-")
    if name in ("direct", "firm"):
        return cast(Level, name)
    if name in LEVELS:
        return LEVELS[name]
    try:
        value = float(to)
    except (TypeError, ValueError):
        value = math.nan
    if not -3 <= value <= 3:
        raise TactfulError(
            f"'{to}' is not a level. Choose direct, firm, {', '.join(LEVELS)}, or a number from -3 to 3."
        )
    return Goal(value)


def _terms(terms: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(term for term in ([terms] if isinstance(terms, str) else map(str, terms)) if term.strip())


def _circumstance(options: RewriteOptions, preset: Preset) -> Circumstance:
    sender, receiver, channel = options.get("sender"), options.get("receiver"), options.get("channel")
    readers = [load_reader(reader) if reader else None for reader in (sender, receiver)]
    # A linear reader's scale is not the encoder's, so the missing side is the linear average.
    is_linear = any(reader and reader.linear for reader in readers)
    writer, reader = (given or load_reader("average" if is_linear else preset.reader) for given in readers)
    names = (name for entry in _terms(options.get("avoid", ())) for name in entry.split(",") if name.strip())
    return preset.circumstance(
        writer,
        reader,
        load_channel(channel) if channel else None,
        frozenset(map(strategy_name, names)),
        _translator(options),
    )


def _translator(options: RewriteOptions) -> RoundTrip | None:
    spec = options.get("translator")
    if options.get("verify", False) != bool(spec):
        raise TactfulError("--verify and --translator go together, as in: --verify --translator apertium:spa")
    if not spec:
        return None
    from tactful.channels.translators import open_translator

    return open_translator(spec).round_trip
