"""What a rewrite returns."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from tactful._notebook import Shown
from tactful.measure.notices import Notice
from tactful.text.edits import Edit
from tactful.text.spans import Span

Status = Literal["reached", "closest", "unchanged"]


@dataclass(frozen=True, slots=True)
class Alternative:
    rewrite: str
    edits: tuple[Edit, ...]
    after: float
    status: Status


@dataclass(frozen=True, slots=True)
class Rewrite(Shown):
    """A message, its rewrite, and the politeness that the receiver perceives before and after."""

    text: str
    rewrite: str
    edits: tuple[Edit, ...]
    target: float
    before: float
    after: float
    status: Status
    ready: bool  # Nothing is left that the writer should look at.
    warnings: tuple[Notice, ...] = ()
    alternatives: tuple[Alternative, ...] | None = None
    formality_before: float | None = None
    formality_after: float | None = None
    skipped: tuple[Span, ...] = ()

    def __str__(self) -> str:
        return self.rewrite

    def to_record(self) -> dict[str, Any]:
        """The fields that the command line adds to a JSON Lines record."""
        fields = asdict(
            self, dict_factory=lambda pairs: {k: list(v) if isinstance(v, tuple) else v for k, v in pairs}
        )
        return {name: value for name, value in fields.items() if name != "text" and value is not None}
