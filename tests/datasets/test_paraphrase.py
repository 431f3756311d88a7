import json
from collections import Counter

import pytest

from tactful.datasets import paraphrase

pytestmark = pytest.mark.needs_data


def test_experiment_a_has_200_messages_for_each_strategy_at_risk():
    messages = paraphrase.experiment_a()
    assert Counter(m.strategy for m in messages) == dict.fromkeys(
        ["Subjunctive", "Please", "Filler", "Swearing"], 200
    )
    assert all(m.text and m.back_translation for m in messages)


def test_experiment_b_has_100_messages_for_each_pair_of_readers():
    pairs = Counter((m.sender, m.receiver) for m in paraphrase.experiment_b())
    assert list(pairs.values()) == [100] * 20
    assert {"average", *(sender for sender, _ in pairs)} == set(paraphrase.READERS)


@pytest.mark.parametrize(
    ("experiment", "load"), [("A", paraphrase.experiment_a), ("B", paraphrase.experiment_b)]
)
def test_each_system_has_an_output_for_each_message(experiment, load):
    ids = {message.id for message in load()}
    for system in paraphrase.SYSTEMS:
        assert paraphrase.published_outputs(experiment, system).keys() == ids


@pytest.mark.parametrize("name", paraphrase.READERS)
def test_each_reader_has_18_weights(name):
    assert len(json.loads(paraphrase.reader_path(name).read_text())["coefs"]) == 18
