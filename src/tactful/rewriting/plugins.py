"""How a published method plugs in. `_api.py` joins each name to its code in `papers/`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.proposers.markers.planner import Engine, MarkerPlanner
from tactful.rewriting.proposers.markers.problem import Solver


@dataclass(frozen=True)
class Preset:
    """The parts that a whole system replaces. The defaults are Tactful's own."""

    planner: type[MarkerPlanner] = MarkerPlanner
    circumstance: type[Circumstance] = Circumstance
    reader: str = "default"
    engine: str = "reword"
    only_plans: bool = False


@dataclass(frozen=True)
class Plugins:
    """Each is loaded only when a user names it."""

    presets: Mapping[str, Callable[[], Preset]] = field(default_factory=dict)
    planners: Mapping[str, Callable[[Sequence[str]], Solver]] = field(default_factory=dict)  # From examples.
    engine_in: Callable[[Path], Engine] | None = None  # Opens a trained model's folder.
