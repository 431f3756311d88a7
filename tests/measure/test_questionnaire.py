import random

import numpy as np

from tactful.measure.questionnaire import LENGTH, choose_messages, message_pool, most_informative
from tactful.measure.reader_prior import Prior, design_matrix, shipped_prior
from tactful.strategies.catalogue import catalogue
from tactful.strategies.detector import strategies_in


def information(texts):
    prior, design = shipped_prior(), design_matrix([strategies_in(text) for text in texts], catalogue())
    return np.linalg.slogdet(np.eye(len(texts)) + design * prior.variances() @ design.T / prior.noise)[1]


def test_the_chosen_messages_tell_more_than_random_ones():
    chosen, rng = choose_messages(), random.Random(0)
    assert len(set(chosen)) == LENGTH
    assert information(chosen) > max(information(rng.sample(message_pool(), LENGTH)) for _ in range(30))


def test_a_shorter_questionnaire_is_the_start_of_a_longer_one():
    assert choose_messages(5) == choose_messages()[:5]
    assert sorted(choose_messages(1000)) == sorted(message_pool())


def test_what_has_been_asked_is_worth_less():
    prior = Prior(noise=0.1, intercept=0.2, strategies={"Gratitude": 1.0}, typical_strategy=0.5)
    assert most_informative([{"Please"}, {"Gratitude"}, {"Gratitude"}], 2, prior) == [1, 0]
