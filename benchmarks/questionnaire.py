"""How a reader's error falls with 10, 20 and 40 answers, chosen or in a fixed order.

Nobody in the corpus rated the questionnaire's own messages, so it chooses among as many that they did rate.
"""

import random
import statistics
from collections import defaultdict
from collections.abc import Sequence

from benchmarks.readers import encoded, summary
from benchmarks.record import record
from tactful.datasets.rated import StanfordRequest
from tactful.measure.questionnaire import message_pool, most_informative
from tactful.measure.reader_fitting import Evidence, fit_offsets
from tactful.train.readers import CHARACTERS, prolific_annotators, wikipedia_requests

SEED, DRAWS, ASKED_FROM = 0, 30, 700
ANSWERS = (0, 10, 20, 40)

Rated = Sequence[tuple[Evidence, float]]


def ratings_by(annotator: str, requests: Sequence[StanfordRequest]) -> Rated:
    return [
        (encoded(request.text), rating)
        for request in requests
        for rater, rating in request.ratings
        if rater == annotator
    ]


def error(answers: Rated, held_out: Rated) -> float:
    reader = fit_offsets([message for message, _ in answers], [rating for _, rating in answers])
    return statistics.fmean(abs(reader.perceive(m.strategies, m.base_score) - r) for m, r in held_out)


def main() -> None:
    rng, requests = random.Random(SEED), wikipedia_requests()
    askable = rng.sample([request for request in requests if request.split == "train"], ASKED_FROM)
    unseen = [request for request in requests if request.split == "test"]
    errors = defaultdict(lambda: defaultdict(dict))
    for annotator, name in zip(prolific_annotators(), CHARACTERS, strict=True):
        own, held_out = ratings_by(annotator, askable), ratings_by(annotator, unseen)
        for _ in range(DRAWS):
            pool = rng.sample(own, len(message_pool()))
            telling = most_informative([message.strategies for message, _ in pool], max(ANSWERS))
            for order, asked in (("fixed", pool), ("chosen", [pool[index] for index in telling])):
                for count in ANSWERS:
                    errors[order][count].setdefault(name, []).append(error(asked[:count], held_out))
    figures = {order: {count: summary(each) for count, each in own.items()} for order, own in errors.items()}
    record("questionnaire", figures, seed=SEED, draws=DRAWS, asked_from=ASKED_FROM)


if __name__ == "__main__":
    main()
