"""tactful score"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli import options
from tactful.errors import TactfulError


class Only(StrEnum):
    strategies = "strategies"


@options.takes_messages
def command(
    messages: options.MessageOptions,
    only: Annotated[Only | None, typer.Option(help="Find the strategies and no scores. Much faster.")] = None,
    reader: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Score politeness as this reader perceives it.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Score formality with this feature model.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="With --model, show what each group of features adds.")
    ] = False,
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="ENGINE", help="A chat model to judge the rubric, or a trained classifier's folder."
        ),
    ] = None,
) -> None:
    """Measure how polite and formal a message is, and show the words that make it so."""
    if explain and model is None:
        raise TactfulError(
            "--explain needs --model FOLDER, because only a feature model can explain its formality score. "
            "Make one with `tactful train formality-features`."
        )
    if only and (reader, model, engine) != (None, None, None):
        raise TactfulError(
            "--only strategies gives no scores, so --reader, --model and --engine have no use. Drop one."
        )
    from functools import partial

    from tactful.services.chat import is_chat_spec

    if engine is not None and not is_chat_spec(engine):
        if reader or model:
            raise TactfulError(
                "A classifier gives one probability, so --reader and --model have no use. Drop them."
            )
        from tactful.cli.classifier_score import score_by_classifier

        score_by_classifier(messages, Path(engine))
        return

    from tactful.cli.feature_score import score_with
    from tactful.cli.messages import run_messages
    from tactful.cli.views.score import score_line, score_view
    from tactful.measure.reader_files import load_reader
    from tactful.measure.scoring import score_text
    from tactful.models.encoder import default_encoder

    chosen_reader = load_reader("default" if reader is None else reader)
    features = None
    if model is not None:
        from tactful.papers.formality_regression.model import FeatureModel

        features = FeatureModel.load(model)
        # A missing parser must stop the run here, and not spoil every row.
        features.predict("Hello.")
    if not only:
        default_encoder()
    # The feature model holds the GIL, and each further process would load its large parser.
    judge, workers = None, 1 if features else None
    if engine is not None:
        from tactful.measure.judge import Judge
        from tactful.services.chat import open_chat_model

        judge = Judge(open_chat_model(engine))
        workers = workers or judge.model.endpoint.requests
    process = partial(score_text, reader=chosen_reader, only_strategies=bool(only))
    if judge or features:
        process = partial(score_with, process, judge, features, explain)
    run_messages(messages, process, view=score_view, plain=score_line, workers=workers, portable=not judge)
