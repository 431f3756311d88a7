"""Fu et al.'s retrieval baseline: copy the strategies of the most similar example of the same polarity."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from tactful.errors import TactfulError
from tactful.measure.reader_files import load_reader
from tactful.rewriting.proposers.markers.problem import MAX_ADDITIONS, Plan, Problem, Solver
from tactful.strategies.literal import detect_literally
from tactful.text.message import Message


def retrieval_from(examples: Sequence[str]) -> Solver:
    if not examples:
        raise TactfulError(
            "The retrieval planner needs messages to retrieve from. Name a file with --examples."
        )
    return _Index(examples).plan


class _Index:
    """TF-IDF over the words that are not markers."""

    def __init__(self, examples: Sequence[str]) -> None:
        self._average = load_reader("average")
        self._strategies, bags = zip(*map(_split, examples), strict=True)
        self._is_polite = [self._average.perceive(strategies, 0.0) > 0 for strategies in self._strategies]
        seen_in = Counter(word for bag in bags for word in bag)
        self._idf = {word: math.log((1 + len(bags)) / (1 + count)) + 1 for word, count in seen_in.items()}
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, bag in enumerate(bags):
            length = math.hypot(*(count * self._idf[word] for word, count in bag.items()))
            for word, count in bag.items():
                self._postings[word].append((number, count * self._idf[word] / length))

    def plan(self, problem: Problem, count: int) -> list[Plan]:
        own, bag = _split(problem.text)
        is_polite = self._average.perceive(own, 0.0) > 0
        similarity: dict[int, float] = defaultdict(float)
        for word, repeats in bag.items():
            for number, weight in self._postings.get(word, ()):
                if self._is_polite[number] == is_polite:
                    similarity[number] += weight * repeats * self._idf[word]
        nearest = max(similarity, key=similarity.__getitem__, default=None)
        chosen = (problem.present if nearest is None else self._strategies[nearest]) - problem.banned
        too_many = len(chosen - problem.present) > MAX_ADDITIONS
        if too_many or chosen & problem.too_negative or not problem.keeps_frames(chosen):
            chosen = problem.present - problem.banned
        return [problem.space.nearest(chosen)]


def _split(text: str) -> tuple[frozenset[str], Counter[str]]:
    message = Message.parse(text)
    findings = detect_literally(message)
    marked = {index for finding in findings for index in finding.indices}
    content = Counter(
        token.norm for n, token in enumerate(message.tokens) if token.is_word and n not in marked
    )
    return frozenset(finding.strategy for finding in findings), content
