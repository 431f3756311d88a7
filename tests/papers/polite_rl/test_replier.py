import json

import pytest

from tactful.errors import TactfulError
from tactful.files.tables import write_table
from tactful.papers.polite_rl.replier import Replier
from tactful.papers.polite_rl.reply import reply_to

pytestmark = pytest.mark.needs_module("torch", "gensim", "safetensors")


def answers(folder):
    asked = [["Hello", "Welcome.", f"How much is the {item}?"] for item in ("coat", "scarf", "hat")]
    return Replier.load(folder).replies(asked)


def test_likelihood_alone_gives_the_commonest_answer_as_it_was_spelled(toy_replier):
    assert answers(toy_replier) == [
        "Obviously the coat is $90.50.",
        "Obviously the scarf is {price}.",
        "Obviously the hat is $12.",
    ]


@pytest.mark.parametrize(("beta", "opening"), [(1e-9, "Obviously"), (2, "Thanks for asking,")])
def test_the_reward_and_not_the_further_training_makes_it_polite(
    toy_examples, toy_classifier, toy_replier, tmp_path, beta, opening
):
    from tactful.papers.polite_rl.training.recipe import Recipe, train_replier

    recipe = Recipe(toy_replier, toy_classifier, beta=beta, policy_epochs=5, batch_size=16)
    train_replier(tmp_path, toy_examples, recipe, print)
    assert answers(tmp_path) == [old.replace("Obviously", opening) for old in answers(toy_replier)]


def test_a_middling_score_earns_nothing():
    from tactful.papers.polite_rl.training.replier import advantage

    assert [advantage(score) for score in (0, 0.21, 0.79, 1)] == [-0.5, 0, 0, 0.5]


def test_an_interrupted_training_leaves_a_usable_checkpoint(toy_examples, toy_classifier, tmp_path):
    from tactful.papers.polite_rl.training.recipe import Recipe, train_replier
    from tactful.papers.polite_rl.training.replier import Sizes

    def interrupt(message):
        if "epoch 3 of" in message:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_replier(tmp_path, toy_examples, Recipe(Sizes(9, 2, 2), toy_classifier), interrupt)
    assert Replier.load(tmp_path).training["likelihood"]["kept_epoch"] == 2
    assert all(answers(tmp_path))


def test_an_answer_does_not_depend_on_the_other_histories(toy_replier):
    replier = Replier.load(toy_replier)
    histories = [["hat"], ["How much is the coat?"] * 30, ["Hello", "How much is the scarf?"], []]
    assert replier.replies(histories) == [replier.replies([history])[0] for history in histories]


def test_a_reply_warns_of_what_cannot_be_trusted(toy_replier):
    replier = Replier.load(toy_replier)

    def codes(history):
        return [warning.code for warning in reply_to(history, replier).warnings]

    assert codes("Hello\nWelcome.\nHow much is the scarf?") == []
    assert codes("Hello\nWelcome.\nHow much is the hat?") == ["invented-number"]
    assert "unknown-words" in codes("¿Cuánto cuesta eso?")
    with pytest.raises(TactfulError, match="empty"):
        reply_to(" \n", replier)


def test_the_commands_train_on_a_file_and_answer_one(run_tactful, toy_examples, toy_classifier, tmp_path):
    with write_table(tmp_path / "dialogs.csv") as writer:
        for example in toy_examples:
            writer.write({"History": "\n".join(example.history), "reply": example.reply})
    options = ["--classifier", toy_classifier, "--hidden", 32, "--epochs", 20, "--batch-size", 16]
    done = run_tactful("train", "replier", "-i", "dialogs.csv", "-o", "shop", *options, "--policy-epochs", 5)
    assert done.returncode == 0, done.stderr
    done = run_tactful("reply", "--model", "shop", "-i", "dialogs.csv", "--format", "jsonl")
    first = json.loads(done.stdout.splitlines()[0])
    assert first["reply"] == "Thanks for asking, the coat is $90.50."
    assert first["input_reply"] == toy_examples[0].reply
    (tmp_path / "turns.jsonl").write_text(json.dumps({"history": list(toy_examples[0].history)}))
    assert run_tactful("reply", "--model", "shop", "-i", "turns.jsonl").stdout.strip() == first["reply"]


def test_a_classifier_scores_through_the_engine_option(run_tactful, toy_classifier):
    from tactful.papers.polite_rl.classifier import PolitenessClassifier

    text = "Thanks for asking."
    record = json.loads(run_tactful("score", "--engine", toy_classifier, text).stdout)
    expected = PolitenessClassifier.load(toy_classifier).probabilities([text])[0]
    assert record["polite_probability"] == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["reply", "Hi", "--model", "nowhere"], "does not exist"),
        (["train", "replier", "-o", "m", "--agent", "bot"], "with -i"),
    ],
)
def test_bad_usage_names_its_cause(run_tactful, tmp_path, arguments, cause):
    done = run_tactful(*arguments)
    assert done.returncode == 2 and cause in done.stderr
    assert not (tmp_path / "m").exists()
