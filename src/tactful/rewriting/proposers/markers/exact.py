"""Enumerates every plan. With no costs, its optimum is that of Fu et al.'s integer program."""

import numpy as np

from tactful.rewriting.proposers.markers.problem import Plan, Problem


def best_plans(problem: Problem, count: int) -> list[Plan]:
    space = problem.space
    rows = space.allowed
    objective = problem.goal.miss(space.levels[rows]) + space.costs[rows]
    best = [objective.argmin()] if count == 1 else np.argsort(objective, kind="stable")[:count]
    return [space.plan(int(rows[place])) for place in best]
