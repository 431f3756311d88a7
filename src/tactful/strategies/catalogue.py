"""Loads the strategies: one data file each, in `definitions/`. docs/architecture.md gives the format."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from tactful.errors import TactfulError

Removal = Literal["token", "segment"]


@dataclass(frozen=True)
class Rule:
    match: str
    follows: str = ""
    not_follows: str = ""
    precedes: str = ""
    not_precedes: str = ""
    not_in_name: bool = False
    removal: Removal | None = None  # None where cutting the marker would change what is said.
    replacement: str = ""


@dataclass(frozen=True)
class Addition:
    """One way to say a strategy, and where it makes sense."""

    say: str
    site: str  # A name in rewriting/proposers/markers/sites/.
    cost: float
    reason: str
    where: Rule | None = None
    # It shifts the tone without adding courtesy, so it is used only to match what a sender meant.
    only_to_match: bool = False
    # It presumes that the message opens a conversation, which only a high goal is worth.
    ceremonial: bool = False


@dataclass(frozen=True)
class PaperDefinition:
    """A strategy as Fu et al. detect and delete it, and the words that say it."""

    words: list[str]
    removal: Removal
    says: list[str]
    position: Literal["any", "first", "later"] = "any"


@dataclass(frozen=True)
class Strategy:
    name: str
    explanation: str
    tone: Literal["courteous", "neutral", "blunt", "rude"]
    weight: float  # Roughly what it adds to the encoder's score. Used only to shortlist plans.
    examples: list[str]
    counter_examples: list[str]
    rules: list[Rule] = field(default_factory=list)
    finder: str = ""
    additions: list[Addition] = field(default_factory=list)
    padding: bool = False  # Whether `direct` strips it.
    paper: PaperDefinition | None = None


@cache
def catalogue() -> dict[str, Strategy]:
    files = sorted(Path(__file__).with_name("definitions").glob("*.toml"))
    strategies = (_strategy(tomllib.loads(file.read_text(encoding="utf-8"))) for file in files)
    return {strategy.name: strategy for strategy in strategies}


@cache
def paper_strategies() -> tuple[str, ...]:
    """The names of Fu et al.'s 18."""
    return tuple(name for name, strategy in catalogue().items() if strategy.paper)


def strategy_name(name: str) -> str:
    """The catalogue's spelling of a name that a user gave."""
    for known in catalogue():
        if known.lower() == name.strip().lower():
            return known
    raise TactfulError(f"There is no strategy named '{name}'. Choose from: {', '.join(catalogue())}.")


def expand(pattern: str) -> str:
    return re.sub(r"<(\w+)>", lambda name: f"(?:{_shorthand()[name[1]]})", pattern)


@cache
def _shorthand() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("shorthand.toml").read_text(encoding="utf-8"))


def _strategy(entry: dict[str, Any]) -> Strategy:
    rules = [Rule(**rule) for rule in entry.pop("rules", [])]
    paper = PaperDefinition(**entry.pop("paper")) if "paper" in entry else None
    additions = [
        Addition(**addition | {"where": Rule(**addition["where"]) if "where" in addition else None})
        for addition in entry.pop("additions", [])
    ]
    return Strategy(**entry, rules=rules, paper=paper, additions=additions)
