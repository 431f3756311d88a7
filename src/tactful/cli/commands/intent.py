"""tactful intent"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli import options
from tactful.errors import TactfulError


@options.takes_messages
def command(
    messages: options.MessageOptions,
    model: Annotated[Path, typer.Option(metavar="FOLDER", help="A model from `tactful train intents`.")],
    threshold: Annotated[
        float | None,
        typer.Option(metavar="0..1", help="Below this confidence, give no intent. By default the model's."),
    ] = None,
) -> None:
    """Say what a message to a chatbot asks for, or that it is out of scope."""
    if threshold is not None and not 0 <= threshold <= 1:
        raise TactfulError(f"--threshold is a confidence from 0 to 1, not {threshold:g}.")
    from tactful.cli.messages import run_messages
    from tactful.cli.views.intent import intent_line, intent_view
    from tactful.intents.model import IntentModel

    classify = IntentModel.load(model)
    if threshold is not None:
        classify = replace(classify, threshold=threshold)
    run_messages(messages, classify, view=intent_view, plain=intent_line, workers=1)
