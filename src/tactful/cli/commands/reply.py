"""tactful reply"""

import inspect
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli import options

_COLUMN = "history"
_History = Annotated[
    str | None,
    typer.Argument(
        metavar="[HISTORY]",
        help="The turns so far, one a line, the customer's last. Without it or -i, standard input is read.",
    ),
]


@options.takes_messages
def command(
    messages: options.MessageOptions,
    model: Annotated[Path, typer.Option(metavar="FOLDER", help="A model made by `tactful train replier`.")],
) -> None:
    """Write the next reply in a dialog. In a file, the turns so far are in the column 'history' or 'text'."""
    from rich.console import Group

    from tactful.cli.messages import run_messages
    from tactful.cli.views.display import safe_text, warnings_view
    from tactful.files.tables import TEXT_NAMES, read_table
    from tactful.papers.polite_rl.replier import Replier
    from tactful.papers.polite_rl.reply import reply_to

    replier = Replier.load(model)
    path = messages.input
    # A pipe cannot be read twice.
    if (
        messages.column is None
        and path
        and not (path == Path("-") or path.is_fifo() or path.is_char_device())
    ):
        with read_table(path, [_COLUMN, *TEXT_NAMES], messages.input_format, messages.encoding) as table:
            messages = replace(messages, column=table.find_column(_COLUMN))
    run_messages(
        messages,
        lambda history: reply_to(history, replier),
        view=lambda result: Group(safe_text(result.reply), warnings_view(result.warnings)),
        plain=lambda result: result.reply,
        piped_format="text",
        workers=1,
        takes_lists=True,
    )


# Here the shared argument is a history, and not a message.
command.__annotations__["text"] = _History
command.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [
        each.replace(annotation=command.__annotations__[name])
        for name, each in inspect.signature(command).parameters.items()
    ]
)
