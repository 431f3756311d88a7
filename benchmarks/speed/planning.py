"""Fu et al.'s integer program, solved by the exact planner and by PuLP."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import pulp

from tactful._api import rewriter_for
from tactful.errors import TactfulError
from tactful.measure.analysis import Analysis
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposers.markers.exact import best_plans
from tactful.rewriting.proposers.markers.problem import MAX_ADDITIONS, QUESTION_FRAMES, Problem
from tactful.strategies.catalogue import paper_strategies

# The paper's two experiments: a channel that loses strategies, and a reader unlike the sender.
_CIRCUMSTANCES = ({"channel": "english-chinese"}, {"sender": "generous", "receiver": "hard-to-charm"})
_SAME_GAP = 1e-4  # CBC stops at an improvement of 1e-5.
_ROUNDS = 10  # One round of the planner is too short to time.


def compare(texts: Sequence[str]) -> dict:
    rewriters = [rewriter_for(None, {"preset": "paper", **each}) for each in _CIRCUMSTANCES]
    problems = []
    for number, text in enumerate(texts):
        rewriter, source = rewriters[number % len(rewriters)], Source(Analysis.of(text))
        aim = rewriter.aim_for(source)
        problems.append(rewriter.proposers[-1].problem(source, aim, aim.goal))
    ours, our_speed = _solved(planner_gap, problems * _ROUNDS)
    theirs, their_speed = _solved(pulp_gap, problems)
    for problem, one, other in zip(problems, ours, theirs, strict=False):
        if (one is None) != (other is None) or (one is not None and abs(one - other) > _SAME_GAP):
            raise TactfulError(f"The planner's gap is {one} and PuLP's is {other} for: {problem.text}")
    return {
        "tactful": our_speed,
        "peers": {"pulp": their_speed},
        "same optimum": len(problems) - theirs.count(None),
        "infeasible for both": theirs.count(None),
    }


def planner_gap(problem: Problem) -> float | None:
    plan = best_plans(replace(problem), 1)[0]  # A copy, which has not enumerated its plans yet.
    return None if plan.relaxed else abs(plan.expected - problem.goal.value)


def pulp_gap(problem: Problem) -> float | None:
    program, gap = pulp.LpProblem("plan"), pulp.LpVariable("gap", 0)
    barred, present = problem.banned | problem.too_negative, problem.present
    used = {
        name: pulp.LpVariable(name, 0, int(name not in barred), pulp.LpInteger) for name in paper_strategies()
    }
    change = pulp.lpSum(problem.weights[name] * (used[name] - (name in present)) for name in used)
    miss = problem.level + change - problem.goal.value
    program += gap
    program += miss <= gap
    program += -miss <= gap
    program += pulp.lpSum(used[name] for name in used if name not in present) <= MAX_ADDITIONS
    program += pulp.lpSum(used[name] for name in QUESTION_FRAMES) == len(
        present.intersection(QUESTION_FRAMES)
    )
    solved = program.solve(pulp.PULP_CBC_CMD(msg=False)) == pulp.LpStatusOptimal
    return abs(miss.value()) if solved else None


def _solved(solve: Callable[[Problem], float | None], problems: Sequence[Problem]) -> tuple[list, dict]:
    solve(problems[0])
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    gaps = [solve(problem) for problem in problems]
    wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
    return gaps, {"count": len(problems), "per second": len(problems) / wall, "cores": cpu / wall}
