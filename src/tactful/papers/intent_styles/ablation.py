"""Zhang and Yu's experiment: train on each style of text, and test on messages that people wrote."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tactful.intents.classifier import Classifier
from tactful.restyling import build_restyler
from tactful.restyling.augmentation import Augmenter, Variant, selected
from tactful.train.intents.comparison import Examples, Marks, marked

ORIGINAL, MINIMAL, ENRICHED, COMBINED, REFORMULATED = "D1", "D2", "D3", "D4", "reformulated"
_RESAMPLES = 2000


@dataclass(frozen=True, slots=True)
class Attempt:
    """One model on the test messages: how many rows it learned from, and which messages it got right."""

    rows: int
    right: Marks


@dataclass(frozen=True, slots=True)
class Effect:
    """Means over the seeds. `change` is relative to D1, and `low` and `high` bound its 95% interval."""

    rows: int
    accuracy: float
    change: float | None
    low: float | None
    high: float | None


def ablate(
    train: Callable[[int, Examples], Classifier],
    examples: Examples,
    test: Examples,
    seeds: range,
    augmenter: Callable[[int], Augmenter],
    engine: str | None,
    of_each: Callable[[Callable[[str], Any], Examples], Sequence[Any]],
    notify: Callable[[str], None],
) -> dict[str, Effect]:
    """A trial for each seed. `of_each` restyles many examples, and `notify` is told of each stage."""
    trials = []
    for number, seed in enumerate(seeds, 1):
        augment = augmenter(seed)
        reformulate = build_restyler("match", like=[text for text, _ in examples], seed=seed, engine=engine)
        stage = f"Seed {number} of {len(seeds)}"
        notify(f"{stage}: restyling.")
        sets = training_sets(examples, of_each(augment, examples))
        reformulated = [each.rewrite for each in of_each(reformulate, test)]
        announce = partial(_announce, notify, stage)
        trials.append(run_trial(partial(train, seed), sets, test, reformulated, announce))
    return effects(trials)


def _announce(notify: Callable[[str], None], stage: str, name: str) -> None:
    notify(f"{stage}: training on {name}.")


def training_sets(examples: Examples, variants: Sequence[Sequence[Variant]]) -> dict[str, Examples]:
    """D2 and D3 hold every message in one style. D4 is what `tactful augment` writes."""
    rows = [(intent, each) for (_, intent), each in zip(examples, variants, strict=True)]

    def in_style(style: str) -> Examples:
        return [(one.text, intent) for intent, each in rows for one in each if one.style == style]

    kept = zip(rows, selected(rows), strict=True)
    combined = [(one.text, intent) for (intent, _), each in kept for one in each]
    return {
        ORIGINAL: examples,
        MINIMAL: in_style("minimal"),
        ENRICHED: in_style("enriched"),
        COMBINED: combined,
    }


def run_trial(
    train: Callable[[Examples], Classifier],
    sets: Mapping[str, Examples],
    test: Examples,
    reformulated: Sequence[str] | None = None,
    notify: Callable[[str], None] = lambda name: None,
) -> dict[str, Attempt]:
    """One seed's attempts. The model of D1 also gets the `reformulated` test messages."""
    attempts = {}
    for name, examples in sets.items():
        notify(name)
        classifier = train(examples)
        attempts[name] = Attempt(len(examples), marked(classifier, test))
        if name == ORIGINAL and reformulated is not None:
            rewritten = [(text, intent) for text, (_, intent) in zip(reformulated, test, strict=True)]
            attempts[REFORMULATED] = Attempt(len(examples), marked(classifier, rewritten))
        del classifier  # Two large models may not fit side by side.
    return attempts


def effects(trials: Sequence[Mapping[str, Attempt]], against: str = ORIGINAL) -> dict[str, Effect]:
    """The intervals come from a paired bootstrap that draws both the seeds and the test messages."""
    names = list(trials[0])
    right = np.array([[trial[name].right for trial in trials] for name in names], dtype=np.float64)
    _, seeds, messages = right.shape
    chance = np.random.default_rng(0)
    resampled = np.array(
        [right @ _weights(chance, messages) @ _weights(chance, seeds) for _ in range(_RESAMPLES)]
    )
    accuracies, base = right.mean(axis=(1, 2)), names.index(against)
    usable = resampled[resampled[:, base] > 0]
    found = {}
    for index, name in enumerate(names):
        rows = round(float(np.mean([trial[name].rows for trial in trials])))
        change = low = high = None  # There is no change relative to nothing.
        if len(usable):
            change = float(accuracies[index] / accuracies[base] - 1)
            low, high = np.quantile(usable[:, index] / usable[:, base] - 1, [0.025, 0.975]).tolist()
        found[name] = Effect(rows, float(accuracies[index]), change, low, high)
    return found


def _weights(chance: np.random.Generator, size: int) -> NDArray[np.float64]:
    return np.bincount(chance.integers(size, size=size), minlength=size) / size
