"""A strategy found at a span."""

from dataclasses import dataclass

from tactful.english.rule import Removal


@dataclass(frozen=True, slots=True)
class Marker:
    """Where a strategy shows in the text. Offsets count code points."""

    strategy: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Finding:
    """A marker by token, with what may be done about it."""

    strategy: str
    first: int
    stop: int
    removal: Removal | None = None
    replacement: str = ""

    @property
    def indices(self) -> range:
        return range(self.first, self.stop)
