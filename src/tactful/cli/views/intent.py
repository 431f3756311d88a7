"""A message's intent, for a terminal and as plain text."""

from rich.console import Group, RenderableType
from rich.table import Table

from tactful.cli.views.display import meter, safe_text, warnings_view
from tactful.intents.classifier import Prediction

OUT_OF_SCOPE = "(out of scope)"


def intent_line(prediction: Prediction) -> str:
    return prediction.intent or OUT_OF_SCOPE


def intent_view(prediction: Prediction) -> RenderableType:
    ranking = Table.grid(padding=(0, 2))
    for intent, confidence in prediction.ranking:
        ranking.add_row(safe_text(intent), meter(confidence, 0, 1))
    heading = safe_text(intent_line(prediction), "bold" if prediction.intent else "bold yellow")
    return Group(heading, ranking, warnings_view(prediction.warnings))
