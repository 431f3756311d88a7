"""Enumerates every plan. With no costs, its optimum is that of Fu et al.'s integer program."""

from collections.abc import Sequence

import numpy as np

from tactful.rewriting.planners import Planner
from tactful.rewriting.problem import Plan, Problem


def planner(examples: Sequence[str]) -> Planner:
    return best_plans


def best_plans(problem: Problem, count: int) -> list[Plan]:
    space = problem.space
    rows = np.arange(len(space.levels))
    for violations in space.violations.values():
        rows = rows[violations[rows] == violations[rows].min()]
    objective = problem.goal.miss(space.levels[rows]) + space.costs[rows]
    return [space.plan(int(row)) for row in rows[np.argsort(objective, kind="stable")[:count]]]
