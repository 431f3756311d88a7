"""Planners choose among a problem's options. Each is a module here with a `planner` function."""

import importlib
from collections.abc import Callable, Sequence

from tactful.errors import TactfulError
from tactful.rewriting.proposers.markers.problem import Plan, Problem

# Takes a problem and how many plans are wanted, and gives at most that many, the best first.
Planner = Callable[[Problem, int], list[Plan]]


def planner_names() -> list[str]:
    return ["exact", "greedy", "retrieval"]


def load_planner(name: str, examples: Sequence[str] = ()) -> Planner:
    if name not in planner_names():
        raise TactfulError(f"There is no planner named '{name}'. Choose from: {', '.join(planner_names())}.")
    home = "rewriting.proposers.markers" if name == "exact" else "papers.politeness_paraphrase"
    planner: Planner = importlib.import_module(f"tactful.{home}.{name}").planner(examples)
    return planner
