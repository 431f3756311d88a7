"""tactful score"""

from enum import StrEnum
from functools import partial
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
    flat: Annotated[
        bool, typer.Option("--flat", help="Add a column of numbers for each rubric scale and strategy.")
    ] = False,
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD", help="Summarise by this column, or by day, week, month or year. Repeatable."
        ),
    ] = None,
    thread: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The conversation, for the plots in -o REPORT.html.")
    ] = None,
    read_all: options.ReadAll = False,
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
    summarises = bool(by) or messages.wants_html
    if summarises and only:
        raise TactfulError("A summary needs the scores. Leave out --only strategies.")
    if thread and not messages.wants_html:
        raise TactfulError(
            "--thread is for the plots in a report. Add -o REPORT.html, or summarise with --by."
        )
    from tactful.cli.messages import run_messages
    from tactful.services.chat import is_chat_spec

    if engine is not None and not is_chat_spec(engine):
        if reader or model or flat or summarises:
            raise TactfulError(
                "A classifier gives one probability, so --reader, --model, --flat and summaries have no use. "
                "Drop them."
            )
        from tactful.papers.polite_rl.chance import classifier_scorer

        run_messages(
            messages,
            classifier_scorer(Path(engine)),
            view=lambda result: f"Polite, with probability {result.probability:.2f}",
            plain=lambda result: f"{result.probability:.3f}",
            workers=1,
        )
        return

    from tactful.cli.engines import threads_for
    from tactful.cli.summary_output import write_summary
    from tactful.cli.views.score import score_line, score_view
    from tactful.measure.flat import flat_record
    from tactful.measure.options import build_scorer
    from tactful.models.encoder import default_encoder

    scorer, workers = build_scorer(only, reader, engine, read_all), threads_for(engine) if engine else None
    if model is not None:
        from tactful.papers.formality_regression.scoring import feature_scorer

        # The feature model holds the GIL, and each further process would load its large parser.
        scorer, workers = feature_scorer(scorer, model, explain), 1
    if not only:
        default_encoder()
    run_messages(
        messages,
        scorer,
        view=score_view,
        plain=score_line,
        workers=workers,
        portable=not engine,
        record=flat_record if flat and not summarises else None,
        gather=partial(write_summary, messages, by or (), thread, flat) if summarises else None,
    )
