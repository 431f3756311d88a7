"""tactful restyle"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli import options, restyle_options


@options.takes_messages
def command(
    messages: options.MessageOptions,
    style: Annotated[
        str,
        typer.Option(
            metavar="minimal|enriched|match",
            help="Terse, full and courteous, or like the messages in --like.",
        ),
    ],
    steps: restyle_options.Steps = 1,
    like: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For match: messages whose styles to draw from.")
    ] = None,
    keep: restyle_options.Keep = None,
    seed: restyle_options.Seed = 0,
    engine: restyle_options.Engine = "reword",
) -> None:
    """Put a message as people type it to a bot, or as they write it to a person."""
    from tactful.cli.engines import BUILT_IN, threads_for
    from tactful.cli.messages import run_messages
    from tactful.cli.views.restyle import restyle_view
    from tactful.models.encoder import default_encoder
    from tactful.restyling import build_restyler

    examples = _read_examples(like, messages.column) if like else ()
    restyler = build_restyler(style, steps, examples, seed, keep or (), engine)
    default_encoder()
    run_messages(
        messages,
        restyler,
        view=restyle_view,
        plain=str,
        piped_format="text",
        portable=engine in BUILT_IN,
        workers=threads_for(engine),
    )


def _read_examples(path: Path, column: str | None) -> list[str]:
    """The input's --column serves here too, if the file has it."""
    from tactful.errors import TactfulError
    from tactful.files.tables import TEXT_NAMES, read_table

    with read_table(path, (column, *TEXT_NAMES) if column else TEXT_NAMES) as table:
        found = (column and table.find_column(column)) or table.text_column()
        texts = [text for row in table if not row.error and (text := table.text(row, found)).strip()]
    if not texts:
        raise TactfulError(f"{path} has no messages. Give --like a file of messages to imitate.")
    return texts
