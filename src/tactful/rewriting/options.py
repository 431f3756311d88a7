"""Turns what a user asks for into a rewriter, or says what is wrong with it."""

import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypedDict, cast

from tactful.channels.channel import Channel
from tactful.channels.channel_files import load_channel
from tactful.errors import TactfulError
from tactful.measure.reader_files import load_reader
from tactful.measure.readers import Reader
from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.formality import Formality
from tactful.rewriting.proposers.markers.planner import Engine, RoundTrip, Search, edit_engine
from tactful.rewriting.proposers.markers.planners import load_planner
from tactful.rewriting.proposers.markers.problem import Goal
from tactful.rewriting.rewriter import LEVELS, Aim, Rewriter
from tactful.services.chat import is_chat_spec, open_chat_model
from tactful.strategies.catalogue import strategy_name

MAX_ALTERNATIVES = 3
Location = str | os.PathLike[str]


class RewriteOptions(TypedDict, total=False):
    """The keyword arguments of `tactful.rewrite`. docs/reference.md describes each."""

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


def build_rewriter(to: str | float | None, options: RewriteOptions) -> Rewriter:
    options = cast(RewriteOptions, {name: value for name, value in options.items() if value is not None})
    if unknown := options.keys() - RewriteOptions.__annotations__:
        raise TactfulError(
            f"There is no option '{min(unknown)}'. Choose from: {', '.join(RewriteOptions.__annotations__)}."
        )
    formality, preset, alternatives = (
        options.get("formality"),
        options.get("preset"),
        options.get("alternatives", 0),
    )
    if formality not in (None, "formal", "casual"):
        raise TactfulError(f"'{formality}' is not a formality. Choose formal or casual.")
    if preset not in (None, "paper"):
        raise TactfulError(f"There is no preset named '{preset}'. The only one is 'paper'.")
    if not isinstance(alternatives, int) or alternatives not in range(MAX_ALTERNATIVES + 1):
        raise TactfulError(f"Cannot offer {alternatives} alternatives. Ask for 0 to {MAX_ALTERNATIVES}.")
    circumstance = _circumstance(options)
    has_circumstance = circumstance.avoid or any(
        map(options.get, ("sender", "receiver", "channel", "verify"))
    )
    aim = (
        _aim(to)
        if to is not None
        else "meant"
        if has_circumstance
        else "same"
        if formality
        else LEVELS["polite"]
    )
    search = Search(
        circumstance,
        load_planner(options.get("planner", "exact"), list(options.get("examples", ()))),
        _engine(options.get("engine")),
        _translator(options),
        matching=aim == "meant",
        paper_constraints=circumstance.as_paper,
    )
    if is_chat_spec(spec := options.get("engine")):
        from tactful.rewriting.proposers.chat import ChatSearch

        search = ChatSearch(**vars(search), model=open_chat_model(str(spec)))
    return Rewriter(
        search, aim, cast(Formality | None, formality), _terms(options.get("keep", ())), alternatives
    )


def _aim(to: str | float) -> Aim:
    name = str(to).strip().lower().replace("_", "-").replace(" ", "-")
    if name == "direct":
        return "direct"
    if name in LEVELS:
        return LEVELS[name]
    try:
        value = float(to)
    except (TypeError, ValueError):
        value = math.nan
    if not -3 <= value <= 3:
        raise TactfulError(
            f"'{to}' is not a level. Choose direct, {', '.join(LEVELS)}, or a number from -3 to 3."
        )
    return Goal(value)


def _terms(terms: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(term for term in ([terms] if isinstance(terms, str) else map(str, terms)) if term.strip())


def _circumstance(options: RewriteOptions) -> Circumstance:
    as_paper = options.get("preset") == "paper"
    sender, receiver, channel = options.get("sender"), options.get("receiver"), options.get("channel")
    readers = [load_reader(reader) if reader else None for reader in (sender, receiver)]
    # A linear reader's scale is not the encoder's, so the missing side is the linear average.
    is_linear = as_paper or any(reader and reader.linear for reader in readers)
    writer, reader = (given or load_reader("average" if is_linear else "default") for given in readers)
    names = (name for entry in _terms(options.get("avoid", ())) for name in entry.split(",") if name.strip())
    return Circumstance(
        writer,
        reader,
        load_channel(channel) if channel else None,
        frozenset(map(strategy_name, names)),
        as_paper,
    )


def _engine(engine: Location | None) -> Engine:
    if engine is None or engine == "edits" or is_chat_spec(engine):
        return edit_engine
    from tactful.papers.politeness_paraphrase.generator import Generator
    from tactful.papers.tag_and_generate import engine as tag_and_generate

    if tag_and_generate.is_in(Path(engine)):
        return tag_and_generate.TagAndGenerateEngine(Path(engine))
    return Generator(Path(engine))


def _translator(options: RewriteOptions) -> RoundTrip | None:
    spec = options.get("translator")
    if options.get("verify", False) != bool(spec):
        raise TactfulError("--verify and --translator go together, as in: --verify --translator apertium:spa")
    if not spec:
        return None
    from tactful.channels.translators import open_translator

    return open_translator(spec).round_trip
