"""What each out-of-scope threshold costs and catches, as HINT3 measures it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tactful.intents.classifier import Classifier, Prediction


@dataclass(frozen=True, slots=True)
class AtThreshold:
    threshold: float
    accuracy: float  # On the messages in scope. One that is refused counts as wrong.
    refused: float | None  # The share of the messages out of scope that get no intent.


def at_thresholds(
    classifier: Classifier,
    in_scope: Sequence[tuple[str, str]],
    out_of_scope: Sequence[str],
    thresholds: Sequence[float],
) -> list[AtThreshold]:
    inside, outside = classifier.guess([text for text, _ in in_scope]), classifier.guess(out_of_scope)
    found = []
    for threshold in thresholds:
        given = (Prediction.of(guesses, threshold).intent for guesses in inside)
        right = sum(guess == intent for guess, (_, intent) in zip(given, in_scope, strict=True))
        refused = sum(Prediction.of(guesses, threshold).intent is None for guesses in outside)
        found.append(AtThreshold(threshold, right / len(inside), refused / len(outside) if outside else None))
    return found
