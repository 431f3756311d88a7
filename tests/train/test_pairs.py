import json
from pathlib import Path

import pytest

from tactful.datasets.sentences import issue_comments, sentences, split_sentences
from tactful.models.wording import AIMS
from tactful.train.pairs import changed_words, project_pairs, written_pairs

MEASURED = Path(__file__).parents[2] / "benchmarks/data/rewording_test.jsonl"


def test_the_changed_words_are_those_that_the_target_replaces():
    source = "You botched the plan, table 6 has no chairs."
    words = changed_words(source, "There's a mistake in the plan, table 6 has no chairs.")
    assert [source[start:end] for start, end, changed in words if changed] == ["You", "botched"]


def test_no_test_message_is_a_training_pair():
    pairs = written_pairs()
    assert {pair.aim for pair in pairs} == set(AIMS)
    measured = {json.loads(line)["text"] for line in MEASURED.read_text(encoding="utf-8").splitlines()}
    assert measured & {pair.source for pair in pairs} == set()


@pytest.mark.needs_data
def test_every_key_names_a_real_sentence_and_none_is_from_a_test_issue():
    real = {pair.source for pair in project_pairs() if pair.real}
    tested = {
        s for comment in issue_comments() if comment.issue % 2 == 0 for s in split_sentences(comment.text)
    }
    # Stock lines, such as a template's, stand in issues of both kinds.
    only_tested = {sentence for sentence in tested - set(sentences("issues")) if len(sentence.split()) > 5}
    assert len(real) > 10_000 and real.isdisjoint(only_tested)
