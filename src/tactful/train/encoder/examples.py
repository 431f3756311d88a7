"""One training example. Every head learns from whichever labels it carries."""

from dataclasses import dataclass, field

NOT_DIRECTIVE = ("none", "question", "rhetorical", "bad news", "opinion")


@dataclass(frozen=True)
class Target:
    measure: str
    value: float
    weight: float = 1.0
    span: tuple[int, int] | None = None  # Offsets of the sentence it rates, or None for the whole text.


@dataclass
class Example:
    text: str
    targets: list[Target] = field(default_factory=list)
    acts: dict[int, tuple[str, ...]] = field(default_factory=dict)  # By offset: the acts it may be.
    deleted: tuple[str, int] | None = None  # A strategy, and the offset where its marker stood.
    tagged: bool = False
    case: str = ""  # "lower" or "upper": shown in that case, with the tags of the text as written.
    ruder: "Example | None" = None
