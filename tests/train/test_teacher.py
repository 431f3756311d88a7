import random

import pytest

pytestmark = [pytest.mark.needs_data, pytest.mark.needs_module("torch", "transformers")]


def test_the_encoder_is_taught_what_the_teacher_learned(tmp_path):
    import torch

    from tactful.train.encoder.examples import Example, Target
    from tactful.train.encoder.taught import pool, taught
    from tactful.train.loop import Settings, fit
    from tactful.train.teacher.labels import write_labels
    from tactful.train.teacher.network import Network
    from tactful.train.teacher.trainer import loss_of, to_batches

    torch.manual_seed(0)
    rude, kind = sorted(pool()[:200], key=len)[:2]
    examples = [
        Example(rude, [Target("politeness", -2)], traits={"sting": True}),
        Example(kind, [Target("politeness", 2)], traits={"sting": False}),
    ]
    teacher = Network()
    fit(teacher, to_batches(examples, random.Random(0)) * 6, loss_of, Settings(1e-4), tmp_path)
    write_labels(teacher, [rude, kind], tmp_path / "labels.tsv")

    assert rude not in (tmp_path / "labels.tsv").read_text(encoding="utf-8")
    lessons = {example.text: example for example in taught(tmp_path / "labels.tsv")}
    assert lessons.keys() == {rude, kind}
    assert lessons[rude].targets[0].value < lessons[kind].targets[0].value - 1
    assert lessons[rude].traits["sting"] > lessons[kind].traits["sting"]


def test_the_pool_holds_no_test_sentence_and_is_all_labelled():
    from tactful.datasets import rated
    from tactful.train.encoder.taught import pool, taught

    sets = (rated.stanford(), rated.formality(), rated.emobank_arousal())
    trained = {row.text for rows in sets for row in rows if row.split == "train"}
    tested = {row.text for rows in sets for row in rows if row.split == "test"}
    assert (tested - trained).isdisjoint(pool())
    assert len(list(taught())) == len(pool()) > 30_000
