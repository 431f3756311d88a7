import pytest

import tactful


@pytest.mark.needs_data
@pytest.mark.needs_module("torch", "transformers")
def test_a_trained_generator_runs_as_an_engine_and_its_output_is_checked(tmp_path):
    from tactful.papers.politeness_paraphrase.generator import Generator
    from tactful.papers.politeness_paraphrase.generator_training import Settings, train_generator

    train_generator(tmp_path, Settings(per_strategy=2))
    assert len(Generator(tmp_path)._generate("Gratitude", "Can you check page 12?")) == 3
    result = tactful.rewrite(
        "Could you please check page 12?", channel="english-chinese", preset="paper", engine=tmp_path
    )
    assert "check" in result.rewrite and "page 12" in result.rewrite
    assert "could" not in result.rewrite.lower()


@pytest.mark.parametrize(
    ("written", "trusted"),
    [
        ("Hi, can you check it?", True),
        ("Hi, can you fix it?", False),
        ("Can you check it?", False),
        ("Can you check it? " * 3, False),
    ],
)
def test_free_text_may_only_add_a_few_words(written, trusted):
    from tactful.papers.politeness_paraphrase.generator import _only_adds

    assert _only_adds("Can you check it?", written) == trusted
