import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import Bounds, LinearConstraint, milp

from tactful._api import PLUGINS
from tactful.measure.analysis import Analysis
from tactful.papers.politeness_paraphrase.offers import paper_offers
from tactful.rewriting.aim import Goal
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposers.markers.exact import best_plans
from tactful.rewriting.proposers.markers.problem import QUESTION_FRAMES, Option, Problem
from tactful.strategies.catalogue import paper_strategies

NAMES = paper_strategies()
EXAMPLES = ["Hi, can you check the page? Thanks!", "So why did you actually revert the page?"]
SOLVERS = {"exact": best_plans} | {name: load(EXAMPLES) for name, load in PLUGINS.planners.items()}
some = st.frozensets(st.sampled_from(NAMES), max_size=4)


def make_problem(present, weights, target, banned):
    groups = tuple(
        (Option({name: -1}) if name in present else Option({name: 1}, additions=1),) for name in NAMES
    )
    level = sum(weights[name] for name in present)
    return Problem(
        dict.fromkeys(present, 1),
        groups,
        weights,
        level,
        Goal(target),
        banned,
        True,
        weights,
        "check the page",
    )


weightings = st.lists(st.integers(-130, 100), min_size=18, max_size=18).map(
    lambda values: {name: value / 100 for name, value in zip(NAMES, values, strict=True)}
)
problems = st.builds(make_problem, some, weightings, st.integers(-200, 200).map(lambda n: n / 97), some)


def solver_optimum(problem):
    """The paper's integer program. The last variable is the gap."""
    weights, target = [problem.weights[name] for name in NAMES], problem.goal.value
    frames = sum(name in problem.present for name in QUESTION_FRAMES)
    allowed = [
        name not in problem.banned and not (target > 0 and problem.weights[name] < 0) for name in NAMES
    ]
    constraints = [
        LinearConstraint([*weights, 1], lb=target),
        LinearConstraint([*weights, -1], ub=target),
        LinearConstraint([name not in problem.present for name in NAMES] + [0], ub=3),
        LinearConstraint([name in QUESTION_FRAMES for name in NAMES] + [0], frames, frames),
    ]
    bounds = Bounds(0, [*allowed, np.inf])
    return milp(
        [0] * 18 + [1],
        constraints=constraints,
        integrality=[1] * 18 + [0],
        bounds=bounds,
        options={"mip_rel_gap": 0},
    ).fun


@given(problems)
def test_the_exact_planner_equals_an_ilp_solver(problem):
    plan, optimum = best_plans(problem, 1)[0], solver_optimum(problem)
    assert bool(plan.relaxed) == (optimum is None)
    if optimum is not None:
        reached = sum(problem.weights[name] for name in plan.strategies)
        assert abs(reached - problem.goal.value) == pytest.approx(optimum, abs=1e-4)


@pytest.mark.parametrize("name", SOLVERS)
@given(problem=problems)
def test_every_planner_keeps_to_the_channel_and_the_limit(name, problem):
    plans = SOLVERS[name](problem, 3)
    assert 1 <= len(plans) <= 3
    for plan in plans:
        assert plan.strategies.isdisjoint(problem.banned)
        assert len(plan.strategies - problem.present) <= 3
        assert plan.expected == pytest.approx(sum(problem.weights[name] for name in plan.strategies))


def test_greedy_swaps_for_the_nearest_safe_weight():
    weights = dict.fromkeys(NAMES, 0.9) | {"Please": 0.2, "For.Me": 0.25}
    problem = make_problem({"Please"}, weights, 0.2, frozenset({"Please"}))
    assert SOLVERS["greedy"](problem, 1)[0].strategies == {"For.Me"}


def test_retrieval_copies_the_nearest_example_of_the_same_polarity():
    problem = make_problem({"Indicative"}, dict.fromkeys(NAMES, 0.1), 0.2, frozenset())
    assert SOLVERS["retrieval"](problem, 1)[0].strategies == {
        "Greeting",
        "Indicative",
        "Gratitude",
    }


def test_the_paper_preset_offers_all_eighteen():
    groups = paper_offers(Source(Analysis.of("Could you check the page? Thanks.")))
    assert {name for group in groups for option in group if option.changes for name in option.effect} == set(
        NAMES
    )
