"""Loads the strategies: one data file each, in `definitions/`. docs/architecture.md gives the format."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from tactful.english import TABLES
from tactful.english.rule import Removal, Rule
from tactful.errors import TactfulError

# What code may ask of a strategy. Each strategy's file lists the traits that it has.
Trait = Literal[
    "abusive",  # A sting beside it is never mild, so its sentence takes no courtesy.
    "denies-nothing",  # A negation in it may come and go with it, as in "no rush".
    "dire",  # A message with it takes no greeting or thanks, and its sentence is not made a question.
    "enough-for-bots",  # A bot's reply that has it is courteous already.
    "excuses",  # It lifts the score without making a curt question any milder.
    "formula",  # It can stand alone or with a name, as part of an e-mail's shape.
    "informal",  # Formal text has none.
    "lead-in",  # Two of these in one sentence are too many.
    "mocking",  # A stock phrase of mock courtesy. Its sentence stings, whatever the encoder hears.
    "not-for-bots",  # A bot's reply never gains it.
    "obliging",  # Its words only frame an order, so a rewording may drop them.
    "offensive",  # It is never learned as a term of a shop.
    "once",  # One is enough for a message.
    "opener",  # Two of these in one sentence are too many, as with lead-ins.
    "order",  # It tells the reader what to do.
    "please",
    "repeats",  # It may be added to a message that has it already.
    "says-nothing",  # Its words state no fact.
    "softens",  # A statement with it needs no further hedge.
    "typists-drop",  # The minimal style leaves it out.
]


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
    traits: list[Trait] = field(default_factory=list)
    label: str = ""  # Plain words for a report, where the name is jargon.
    called: str = ""  # How a warning names rudeness, as in "an insult".
    # Its turn among the words that go before a sentence. Those that share a turn exclude one another.
    place: int | None = None
    paper: PaperDefinition | None = None


@cache
def catalogue() -> dict[str, Strategy]:
    files = sorted(Path(__file__).with_name("definitions").glob("*.toml"))
    strategies = (_strategy(tomllib.loads(file.read_text(encoding="utf-8"))) for file in files)
    return {strategy.name: strategy for strategy in strategies}


@cache
def strategies_with(trait: Trait) -> frozenset[str]:
    return frozenset(name for name, strategy in catalogue().items() if trait in strategy.traits)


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
    return tomllib.loads((TABLES / "shorthand.toml").read_text(encoding="utf-8"))


def _strategy(entry: dict[str, Any]) -> Strategy:
    rules = [Rule(**rule) for rule in entry.pop("rules", [])]
    paper = PaperDefinition(**entry.pop("paper")) if "paper" in entry else None
    additions = [
        Addition(**addition | {"where": Rule(**addition["where"]) if "where" in addition else None})
        for addition in entry.pop("additions", [])
    ]
    return Strategy(**entry, rules=rules, paper=paper, additions=additions)
