"""A place where a text breaks a rule."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tactful._lazy import lazy
from tactful.text.edits import Edit

# These must not reach a customer at all. Any other finding only calls for another draft.
_BLOCKING = ("rude", "forbid", "promises", "admissions", "fit")


class Mend(NamedTuple):
    sentence: str | None = None
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class Finding:
    """`start` and `end` mark the words at fault, in code points, and `text` is their whole sentence."""

    rule: str
    reason: str
    start: int
    end: int
    text: str
    strategy: str | None
    _politeness: Callable[[], float] = field(repr=False, compare=False)
    _mend: Callable[[], Mend] = field(repr=False, compare=False)

    @property
    def level(self) -> str:
        return self.rule if self.rule in ("rude", "blunt") else "style"

    @property
    def blocks(self) -> bool:
        return self.rule in _BLOCKING

    @property
    def politeness(self) -> float:
        """The sentence's."""
        return self._politeness()

    @property
    def suggestion(self) -> str | None:
        """The sentence with all its findings mended, or "" if it should go. It is found on demand."""
        return self._mended.sentence

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The suggestion as edits to the document, escaped as it needs. Empty if it must be made by hand."""
        return self._mended.edits

    @lazy
    def _mended(self) -> Mend:
        return self._mend()

    def to_record(self, suggest: bool = True) -> dict[str, Any]:
        names = ("start", "end", "rule", "level", "strategy", "reason", "politeness", "text")
        return {name: getattr(self, name) for name in names} | {
            "suggestion": self.suggestion if suggest else None
        }
