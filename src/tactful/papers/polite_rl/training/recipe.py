"""From dialogs to a saved replier: word vectors, the classifier, likelihood, and then the policy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

from tactful.models.folders import check_destination
from tactful.papers.polite_rl.classifier import PolitenessClassifier
from tactful.papers.polite_rl.repetition import loops
from tactful.papers.polite_rl.replier import KIND, Replier
from tactful.papers.polite_rl.training import embeddings
from tactful.papers.polite_rl.training import replier as stages
from tactful.papers.polite_rl.training.classifier import Settings, train_on_stanford
from tactful.papers.polite_rl.training.dialogs import Example, hold_out, texts_of

_REPLIES_CHECKED = 1000
_TOO_MANY_LOOPS = 0.05


@dataclass(frozen=True)
class Recipe:
    start: stages.Sizes | Path = field(default_factory=stages.Sizes)  # A new network, or a saved one.
    classifier: Path | None = None
    generic_vectors: bool = False
    beta: float = 2
    epochs: int | None = None
    policy_epochs: float = 1
    batch_size: int = 96
    seed: int = 0


def train_replier(
    folder: Path, examples: Sequence[Example], recipe: Recipe, notify: Callable[[str], None]
) -> None:
    """Every checkpoint goes to `folder` and is a usable model."""
    check_destination(folder, KIND)
    training, held_out = hold_out(examples, recipe.seed)
    if isinstance(recipe.start, Path):
        replier, epochs = Replier.load(recipe.start), recipe.epochs
        classifier = _classifier(training, recipe, notify)
    else:
        classifier = _classifier(training, recipe, notify)
        replier = stages.new_replier(training, classifier, recipe.start, recipe.seed)
        epochs = recipe.epochs or stages.default_epochs(len(training))
    notify(f"Training on {len(training):,} replies, with {len(held_out):,} held out.")
    shared: dict[str, Any] = {"batch_size": recipe.batch_size, "seed": recipe.seed, "notify": notify}
    shared["checkpoint"] = lambda: replier.save(folder)
    if epochs:
        stages.likelihood_stage(replier, training, held_out, epochs=epochs, **shared)
    if recipe.beta:
        _describe("Before the reward", replier, held_out, classifier, notify)
        stages.policy_stage(
            replier, training, classifier, beta=recipe.beta, epochs=recipe.policy_epochs, **shared
        )
    if _describe("In the end", replier, held_out, classifier, notify) > _TOO_MANY_LOOPS:
        notify("warning: many replies repeat themselves. Try a lower --beta, or more --epochs.")


def _classifier(
    training: Sequence[Example], recipe: Recipe, notify: Callable[[str], None]
) -> PolitenessClassifier:
    if recipe.classifier:
        return PolitenessClassifier.load(recipe.classifier)
    notify("Training the word vectors and the politeness classifier.")
    if recipe.generic_vectors:
        vectors = embeddings.generic_vectors(recipe.seed)
    else:
        vectors = embeddings.domain_vectors(texts_of(training), recipe.seed)
    return train_on_stanford(vectors, Settings(seed=recipe.seed), notify)


def _describe(
    when: str,
    replier: Replier,
    held_out: Sequence[Example],
    classifier: PolitenessClassifier,
    notify: Callable[[str], None],
) -> float:
    """Tell the user how it answers, and return the share of its answers that loop."""
    replies = replier.replies([example.history for example in held_out[:_REPLIES_CHECKED]])
    politeness, looping = 100 * fmean(classifier.probabilities(replies)), fmean(map(loops, replies))
    notify(
        f"{when}, its answers to held-out turns score {politeness:.1f} of "
        f"100 for politeness, and {looping:.1%} repeat themselves."
    )
    return looping
