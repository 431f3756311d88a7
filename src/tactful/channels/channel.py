"""A channel: which strategies survive on the way to the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Channel:
    name: str
    survival: Mapping[str, float] = field(default_factory=dict)  # Only strategies with enough evidence.
    at_risk: frozenset[str] = frozenset()  # Lost in most messages.
    unknown: frozenset[str] = frozenset()  # Seen too rarely to tell, so never relied on.
    counts: Mapping[str, int] = field(default_factory=dict)  # Messages that used each strategy, where known.
    description: str = ""  # What it was fitted on. Only ever shown, never opened.
    wordings: Mapping[str, float] = field(default_factory=dict)  # Survival of set phrases and plain ones.
