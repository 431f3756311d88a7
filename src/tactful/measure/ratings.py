"""Aggregates people's ratings by the rules in Pavlick and Tetreault's supplement."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Literal

from tactful.errors import TactfulError
from tactful.measure.agreement import Agreement, agreement

FORMAT = 1
LOWEST, MIDDLE, HIGHEST = 1, 4, 7
FREE_TASKS = 10
CHANCE = 0.5
FEWEST_RATINGS = 3

Control = Literal["formal", "informal"]


class Reason(StrEnum):
    """Why a rating was dropped. The first that applies is given."""

    BLANK = "blank"
    CANNOT_TELL = "cannot-tell"
    REJECTED_RATER = "rejected-rater"
    REPEATED = "repeated"
    TOO_FEW = "too-few-ratings"


@dataclass(frozen=True, slots=True)
class Judgement:
    item: str
    rater: str
    rating: float | Literal[Reason.BLANK, Reason.CANNOT_TELL]  # From 1 to 7, or why there is none.
    control: Control | None = None
    machine_generated: bool = False
    task: str | None = None  # With none, the judgement is a task of its own.
    line: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.rating, Reason) and not LOWEST <= self.rating <= HIGHEST:
            raise TactfulError(
                f"{_where(self)}: the rating {self.rating:g} is not from {LOWEST} to {HIGHEST}. Write "
                f"'I cannot tell' for no answer, and add {MIDDLE} to ratings that run from -3 to 3."
            )


@dataclass(frozen=True, slots=True)
class RatedItem:
    item: str
    mean: float  # From -3 to 3.
    sd: float
    ratings: int
    control: Control | None
    machine_votes: int

    @property
    def machine_generated(self) -> bool:
        return 2 * self.machine_votes > self.ratings


@dataclass(frozen=True, slots=True)
class RaterGrade:
    rater: str
    tasks: int
    controls: int
    correct: int
    rejected_at_task: int | None


@dataclass(frozen=True, slots=True)
class DroppedRating:
    line: int | None
    item: str
    rater: str
    reason: Reason


@dataclass(frozen=True, slots=True)
class DroppedItem:
    item: str
    ratings_left: int


@dataclass(frozen=True, slots=True)
class Aggregation:
    items: tuple[RatedItem, ...]
    raters: tuple[RaterGrade, ...]
    dropped_ratings: tuple[DroppedRating, ...]
    dropped_items: tuple[DroppedItem, ...]
    agreement: Agreement | None

    @property
    def ratings_kept(self) -> int:
        return sum(item.ratings for item in self.items)

    def to_record(self) -> dict[str, Any]:
        """The report that `tactful fit ratings` writes as JSON."""
        return {
            "kind": "ratings-report",
            "format": FORMAT,
            "items_kept": len(self.items),
            "ratings_kept": self.ratings_kept,
            "agreement": self.agreement and {key: round(v, 4) for key, v in asdict(self.agreement).items()},
            "raters": [asdict(grade) for grade in self.raters],
            "dropped_items": [asdict(item) for item in self.dropped_items],
            "dropped_ratings": [asdict(rating) for rating in self.dropped_ratings],
        }


def aggregate(judgements: Sequence[Judgement]) -> Aggregation:
    """Each rater's judgements must be in the order in which they were made."""
    controls = _controls(judgements)
    by_rater = defaultdict[str, list[Judgement]](list)
    for judgement in judgements:
        by_rater[judgement.rater].append(judgement)
    grades = {rater: _grade(rater, own, controls) for rater, own in by_rater.items()}

    usable: dict[str, dict[str, float]] = {judgement.item: {} for judgement in judgements}
    machine_votes = dict.fromkeys(usable, 0)
    reasons: list[Reason | None] = []
    for judgement in judgements:
        if isinstance(judgement.rating, Reason):
            reasons.append(judgement.rating)
        elif grades[judgement.rater].rejected_at_task:
            reasons.append(Reason.REJECTED_RATER)
        elif judgement.rater in usable[judgement.item]:
            reasons.append(Reason.REPEATED)
        else:
            reasons.append(None)
            usable[judgement.item][judgement.rater] = judgement.rating - MIDDLE
            machine_votes[judgement.item] += judgement.machine_generated

    kept = {item: list(own.values()) for item, own in usable.items() if len(own) >= FEWEST_RATINGS}
    return Aggregation(
        items=tuple(_rated(item, own, controls.get(item), machine_votes[item]) for item, own in kept.items()),
        raters=tuple(grades.values()),
        dropped_ratings=tuple(
            DroppedRating(judgement.line, judgement.item, judgement.rater, reason or Reason.TOO_FEW)
            for judgement, reason in zip(judgements, reasons, strict=True)
            if reason or judgement.item not in kept
        ),
        dropped_items=tuple(DroppedItem(item, len(own)) for item, own in usable.items() if item not in kept),
        # Controls are chosen to be easy, and raters are kept for agreeing on them: they would flatter it.
        agreement=agreement([own for item, own in kept.items() if item not in controls]),
    )


def _rated(item: str, ratings: Sequence[float], control: Control | None, machine_votes: int) -> RatedItem:
    mean = statistics.fmean(ratings)
    sd = math.sqrt(sum((rating - mean) ** 2 for rating in ratings) / (len(ratings) - 1))
    return RatedItem(item, mean, sd, len(ratings), control, machine_votes)


def _controls(judgements: Iterable[Judgement]) -> dict[str, Control]:
    controls: dict[str, Control] = {}
    for judgement in judgements:
        if judgement.control and controls.setdefault(judgement.item, judgement.control) != judgement.control:
            raise TactfulError(
                f"{_where(judgement)}: the control item {judgement.item!r} is marked both formal and "
                "informal. Give it one answer."
            )
    return controls


def _grade(rater: str, judgements: Iterable[Judgement], controls: Mapping[str, Control]) -> RaterGrade:
    tasks = defaultdict[str | int, list[Judgement]](list)
    for position, judgement in enumerate(judgements):
        tasks[judgement.task or position].append(judgement)
    seen, correct, rejected_at = 0, 0, None
    for number, task in enumerate(tasks.values(), start=1):
        for judgement in task:
            if judgement.item in controls and not isinstance(judgement.rating, Reason):
                seen += 1
                formal = controls[judgement.item] == "formal"
                correct += judgement.rating > MIDDLE if formal else judgement.rating < MIDDLE
        if rejected_at is None and number > FREE_TASKS and seen and correct <= CHANCE * seen:
            rejected_at = number
    return RaterGrade(rater, len(tasks), seen, correct, rejected_at)


def _where(judgement: Judgement) -> str:
    return (
        f"Line {judgement.line}" if judgement.line else f"Rater {judgement.rater!r}, item {judgement.item!r}"
    )
