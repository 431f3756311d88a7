"""A toy shop, and toy models really trained on it. Of five answers to a question, two are polite."""

import itertools

import pytest

PRICES = {"coat": "$90.50", "scarf": "{price}", "hat": "$12"}


@pytest.fixture(scope="session")
def toy_examples():
    from tactful.papers.polite_rl.training.dialogs import Example

    tones = ["Obviously"] * 3 + ["Thanks for asking,"] * 2
    combined = itertools.product(range(8), tones, PRICES.items())
    return [
        Example(("Hello", "Welcome.", f"How much is the {item}?"), f"{tone} the {item} is {price}.", str(n))
        for n, (_, tone, (item, price)) in enumerate(combined)
    ]


@pytest.fixture(scope="session")
def toy_classifier(tmp_path_factory, toy_examples):
    from tactful.measure.formality_features.vectors import WordVectors
    from tactful.papers.polite_rl.training.classifier import Settings, train_classifier
    from tactful.papers.polite_rl.vocabulary import words

    labelled = [(example.reply, example.reply.startswith("Thanks")) for example in toy_examples]
    vectors = WordVectors.train(words(text) for text, _ in labelled)
    settings = Settings(hidden=8, filters=8, epochs=2, batch_size=4, learning_rate=0.02)
    folder = tmp_path_factory.mktemp("classifier")
    train_classifier(labelled * 2, labelled[:15], vectors, settings, print).save(folder)
    return folder


@pytest.fixture(scope="session")
def toy_replier(tmp_path_factory, toy_examples, toy_classifier):
    """Trained on likelihood alone."""
    from tactful.papers.polite_rl.training.recipe import Recipe, train_replier
    from tactful.papers.polite_rl.training.replier import Sizes

    folder = tmp_path_factory.mktemp("replier")
    recipe = Recipe(Sizes(hidden=32), toy_classifier, beta=0, epochs=20, batch_size=16)
    train_replier(folder, toy_examples, recipe, print)
    return folder
