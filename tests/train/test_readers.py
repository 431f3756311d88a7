import numpy as np
import pytest

from tactful.datasets.rated import StanfordRequest
from tactful.datasets.registry import locate
from tactful.measure.reader_files import load_reader
from tactful.strategies.catalogue import catalogue
from tactful.train.readers import (
    CHARACTERS,
    RaterRecord,
    as_offsets,
    estimate_prior,
    linear_readers,
    rater_records,
)


def test_the_prior_of_simulated_raters_is_recovered():
    rng = np.random.default_rng(0)
    variances = np.array([0.4, *(0.6 if name == "Gratitude" else 0.1 for name in catalogue())])
    raters = []
    for _ in range(200):
        design = (rng.random((120, len(variances))) < 0.2).astype(float)
        design[:, 0] = 1
        raters.append(RaterRecord(design, design @ rng.normal(0, variances**0.5) + rng.normal(0, 0.7, 120)))
    prior = estimate_prior(raters)
    assert prior.noise == pytest.approx(0.49, rel=0.05)
    assert prior.variances() == pytest.approx(variances, rel=0.4)


def test_a_rater_who_is_left_out_has_no_effect_on_the_prior():
    ratings = (("a", 3.0), ("b", 0.0), ("c", 0.0), ("d", 0.0), ("tested", -3.0))
    request = StanfordRequest("Thanks!", "wikipedia", ratings, 0.0, None, "train")
    records = rater_records([request], leave_out={"tested"})
    assert [record.differences.tolist() for record in records] == [[3], [-1], [-1], [-1]]


def test_each_shipped_reader_is_true_to_its_name():
    readers = [load_reader(name) for name in CHARACTERS]

    def extreme(pick, *strategies):
        return {pick(readers, key=lambda reader: reader.weights[name]).name for name in strategies}

    assert not any(reader.linear for reader in readers)
    assert extreme(max, "Subjunctive", "Indicative") == {"prefers-asking"}
    assert load_reader("prefers-asking").weights["Apology"] + load_reader("average").weight("Apology") <= 0
    assert max(readers, key=lambda reader: reader.intercept).name == "generous"
    assert extreme(min, "Please") == extreme(max, "Affirmation") == {"dislikes-please"}
    assert extreme(max, "Please", "Gratitude") == {"please-and-thanks"}
    assert min(readers, key=lambda reader: reader.intercept).name == "please-and-thanks"
    assert extreme(min, "Gratitude", "Greeting", "Subjunctive") == {"hard-to-charm"}


@pytest.mark.needs_data
def test_the_shipped_readers_are_what_the_corpus_gives_and_near_the_papers():
    average, *annotators = linear_readers()
    for built in (average, *(as_offsets(annotator, average) for annotator in annotators)):
        shipped = load_reader(built.name)
        assert shipped.weights == pytest.approx(built.weights, abs=0.02), "Run `tactful train readers`."
        assert shipped.intercept == pytest.approx(built.intercept, abs=0.02)
    paper = load_reader(locate("politeness-paraphrase", "data/perceptions/average.json"))
    assert np.mean([abs(average.weight(name) - weight) for name, weight in paper.weights.items()]) < 0.03
