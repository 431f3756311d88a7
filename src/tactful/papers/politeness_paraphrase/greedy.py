"""Fu et al.'s greedy baseline: swap each strategy for the safe one nearest in weight."""

from tactful.rewriting.proposers.markers.problem import MAX_ADDITIONS, QUESTION_FRAMES, Plan, Problem


def greedy_plan(problem: Problem, count: int) -> list[Plan]:
    meant, perceived = problem.meant_weights, problem.weights
    safe = set(problem.space.names) - problem.banned - problem.too_negative

    def difference(name: str) -> float:
        return abs(meant.get(name, 0.0) - (0.0 if name in problem.banned else perceived.get(name, 0.0)))

    chosen: set[str] = set()
    for name in sorted(sorted(problem.present), key=difference, reverse=True):
        offer = safe - chosen
        if problem.paper_constraints:
            offer = {other for other in offer if (other in QUESTION_FRAMES) == (name in QUESTION_FRAMES)}
        if len(chosen - problem.present) >= MAX_ADDITIONS:
            offer &= problem.present
        if offer:
            gaps = {other: abs(meant.get(name, 0.0) - perceived.get(other, 0.0)) for other in sorted(offer)}
            chosen.add(min(gaps, key=gaps.__getitem__))
    return [problem.space.nearest(frozenset(chosen))]
