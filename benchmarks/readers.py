"""Fu et al.'s Table A1, and how many ratings it takes to fit a personal reader.

`python -m benchmarks.readers` does not use the encoder. With `--encoder` it also fits on the encoder's
score, and so tests only on requests that the encoder was not trained on.
"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from benchmarks.record import record
from tactful.datasets.rated import StanfordRequest
from tactful.datasets.registry import locate
from tactful.measure.reader_files import load_reader
from tactful.measure.reader_fitting import (
    Evidence,
    encoder_evidence,
    fit_least_squares,
    fit_offsets,
    literal_evidence,
)
from tactful.measure.readers import Reader
from tactful.strategies.catalogue import paper_strategies
from tactful.strategies.detector import strategies_in
from tactful.train.readers import CHARACTERS, linear_readers, prolific_annotators, wikipedia_requests

SIZES = (0, 20, 50, 200)
HELD_OUT = 300

literal, encoded, detected = cache(literal_evidence), cache(encoder_evidence), cache(strategies_in)


@dataclass(frozen=True)
class OwnRating:
    text: str
    rating: float
    encoder_saw: bool


@dataclass(frozen=True)
class Trial:
    fit: str
    size: int
    error: float


def published(name: str) -> Reader:
    return load_reader(locate("politeness-paraphrase", f"data/perceptions/{name}.json"))


def weights_beside_the_papers() -> dict:
    average, *personal = linear_readers()
    theirs = published("average")
    table = {
        name: {"ours": average.weight(name), "paper": theirs.weight(name)} for name in paper_strategies()
    }
    pairs = [(average, theirs)]
    pairs += zip(personal, (published(annotator[:3]) for annotator in prolific_annotators()), strict=True)
    return {
        "table_a1": {"intercept": {"ours": average.intercept, "paper": theirs.intercept}, **table},
        "agreement": {ours.name: agreement(ours, theirs) for ours, theirs in pairs},
    }


def agreement(ours: Reader, theirs: Reader) -> dict:
    gaps = {name: abs(ours.weight(name) - theirs.weight(name)) for name in paper_strategies()}
    widest = max(gaps, key=gaps.get)
    return {"mean_gap": statistics.fmean(gaps.values()), "widest_gap": gaps[widest], "widest": widest}


def average_without(annotator: str, held_out: set[str], requests: Sequence[StanfordRequest]) -> Reader:
    """The shipped average has seen every rating, so the benchmark fits one that has not."""
    kept = [request for request in requests if request.text not in held_out]
    means = [statistics.fmean(r for rater, r in request.ratings if rater != annotator) for request in kept]
    return fit_least_squares([literal(request.text) for request in kept], means)


def one_draw(annotator: str, rng: random.Random, with_encoder: bool) -> Iterator[Trial]:
    requests = wikipedia_requests()
    own = [
        OwnRating(request.text, rating, request.split == "train")
        for request in requests
        for rater, rating in request.ratings
        if rater == annotator
    ]
    rng.shuffle(own)
    test = [item for item in own if not item.encoder_saw] if with_encoder else own[:HELD_OUT]
    held_out = {item.text for item in test}
    pool = [item for item in own if item.text not in held_out]
    average = average_without(annotator, held_out, requests)

    def on_average(text: str) -> Evidence:
        return Evidence(detected(text), average.perceive(literal(text).strategies, 0.0))

    def error(examine, fit, known: Sequence[OwnRating]) -> float:
        reader = fit([examine(item.text) for item in known], [item.rating for item in known])
        seen = ((examine(item.text), item.rating) for item in test)
        return statistics.fmean(abs(reader.perceive(e.strategies, e.base_score) - r) for e, r in seen)

    def paper_fit(messages, ratings) -> Reader:
        return fit_least_squares(messages, ratings, average) if ratings else average

    fits = {"paper": (literal, paper_fit), "shrunk_on_linear": (on_average, fit_offsets)}
    if with_encoder:
        fits["shrunk_on_encoder"] = (encoded, fit_offsets)
    for name, (examine, fit) in fits.items():
        for size in SIZES:
            yield Trial(name, size, error(examine, fit, pool[:size]))


def learning_curves(draws: int, seed: int, with_encoder: bool) -> dict:
    """Mean absolute errors. Annotators are named by the shipped reader that was fitted to them."""
    errors = defaultdict(lambda: defaultdict(dict))
    for annotator, name in zip(prolific_annotators(), CHARACTERS, strict=True):
        for draw in range(draws):
            for trial in one_draw(annotator, random.Random(f"{seed} {name} {draw}"), with_encoder):
                errors[trial.fit][trial.size].setdefault(name, []).append(trial.error)
    return {fit: {size: summary(found) for size, found in sizes.items()} for fit, sizes in errors.items()}


def summary(by_annotator: dict[str, list[float]]) -> dict:
    by_draw = [statistics.fmean(errors) for errors in zip(*by_annotator.values(), strict=True)]
    return {
        "mean": statistics.fmean(by_draw),
        "deviation_between_draws": statistics.pstdev(by_draw),
        **{name: statistics.fmean(errors) for name, errors in by_annotator.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", action="store_true", help="also fit on the encoder's score")
    parser.add_argument("--draws", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    figures = {"held_out_error": learning_curves(options.draws, options.seed, options.encoder)}
    if options.encoder:
        record("readers_encoder", figures, draws=options.draws, seed=options.seed)
    else:
        record("readers", weights_beside_the_papers() | figures, draws=options.draws, seed=options.seed)


if __name__ == "__main__":
    main()
