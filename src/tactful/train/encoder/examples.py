"""One training example. Every head learns from whichever labels it carries."""

from collections.abc import Mapping
from dataclasses import dataclass, field

NOT_DIRECTIVE = ("none", "question", "rhetorical", "bad news", "opinion")


@dataclass(frozen=True)
class Target:
    measure: str
    value: float
    weight: float = 1.0
    span: tuple[int, int] | None = None  # Offsets of the sentence it rates, or None for the whole text.


@dataclass(frozen=True)
class Gap:
    """The twin scores at least this much higher on a measure, or lower if negative, or the same if zero."""

    measure: str
    size: float
    weight: float = 0.5


@dataclass
class Example:
    text: str
    targets: list[Target] = field(default_factory=list)
    acts: dict[int, tuple[str, ...]] = field(default_factory=dict)  # By offset: the acts it may be.
    deleted: tuple[str, int] | None = None  # A strategy, and the offset where its marker stood.
    tagged: bool = False
    case: str = ""  # "lower" or "upper": shown in that case, with the tags of the text as written.
    traits: Mapping[str, float] = field(default_factory=dict)  # The chance that it holds of any sentence.
    troubled: dict[str, list[tuple[int, int]]] = field(default_factory=dict)  # Offsets, by trouble.
    sting: str | None = None
    twin: "Example | None" = None
    gap: Gap | None = None
