"""tactful rewrite"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from tactful.cli import options


@options.takes_messages
def command(
    messages: options.MessageOptions,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL", help="direct, firm, neutral, polite (the default), very-polite, or -3 to 3."
        ),
    ] = None,
    formality: Annotated[
        str | None, typer.Option(metavar="formal|casual", help="Move the formality.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="TERM", help="Never change this. Repeatable.")
    ] = None,
    alternatives: Annotated[
        int, typer.Option(metavar="N", help="Offer up to N other wordings, 3 at most.")
    ] = 0,
    read_all: options.ReadAll = False,
    sender: Annotated[str | None, typer.Option(metavar="NAME|FILE", help="The reader who writes.")] = None,
    receiver: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="The reader who receives.")
    ] = None,
    channel: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="The translation that the message goes through.")
    ] = None,
    avoid: Annotated[list[str] | None, typer.Option(metavar="S,S", help="Strategies not to use.")] = None,
    domain: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use a shop's phrases, from `tactful fit domain`.")
    ] = None,
    style: options.Style = None,
    group: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="The rows are a bot's replies, and this names the conversation."),
    ] = None,
    prompt: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The customer's message that each reply answers.")
    ] = None,
    verify: Annotated[
        bool,
        typer.Option("--verify", help="Choose by what comes back from a round trip through --translator."),
    ] = False,
    translator: Annotated[
        str | None, typer.Option(metavar="SPEC", help="For --verify, as in apertium:spa.")
    ] = None,
    preset: Annotated[
        str | None, typer.Option(metavar="paper", help="Plan and edit as Fu et al. do.")
    ] = None,
    planner: Annotated[str, typer.Option(metavar="NAME", help="exact, greedy or retrieval.")] = "exact",
    examples: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Messages for the retrieval planner to copy strategies from."),
    ] = None,
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="ENGINE",
            help="reword (the default), edits for markers only, a trained model's folder, "
            "or a chat model such as ollama:MODEL.",
        ),
    ] = None,
) -> None:
    """Edit a message to a level of politeness, or so that it lands as it was meant."""
    from tactful._api import StyledOptions, reply_rewriter, rewriter_for
    from tactful.bots.conversations import Conversations
    from tactful.cli.engines import threads_for
    from tactful.cli.messages import run_messages
    from tactful.cli.templates import rewrite_templates, templates_in
    from tactful.cli.views.patience import with_progress
    from tactful.cli.views.rewrite import rewrite_lines, rewrite_view
    from tactful.models.encoder import default_encoder
    from tactful.services.chat import is_chat_spec

    chosen = StyledOptions(
        formality=formality,
        keep=keep or (),
        alternatives=alternatives,
        read_all=read_all,
        sender=sender,
        receiver=receiver,
        channel=channel,
        avoid=avoid or (),
        domain=domain,
        style=style,
        verify=verify,
        translator=translator,
        preset=preset,
        planner=planner,
        examples=_read_examples(examples) if examples else (),
        engine=engine,
    )
    in_turns = group or prompt
    if not (in_turns or preset) and (templates := templates_in(messages)):
        rewrite_templates(templates, reply_rewriter(to, chosen), messages.output)
        return
    shows_progress = not (messages.input or messages.input_format) and sys.stderr and sys.stderr.isatty()
    rewriter: Callable[..., Any]
    if in_turns:
        rewriter = Conversations(reply_rewriter(to, chosen)).rewrite
    else:
        rewriter = with_progress(rewriter_for(to, chosen)) if shows_progress else rewriter_for(to, chosen)
    default_encoder()
    run_messages(
        messages,
        rewriter,
        view=rewrite_view,
        plain=rewrite_lines,
        piped_format="text",
        group=group,
        prompt=prompt,
        portable=not (in_turns or shows_progress or verify or is_chat_spec(engine or "")),
        workers=threads_for(engine),
    )


def _read_examples(path: Path) -> list[str]:
    from tactful.files.tables import TEXT_NAMES, read_table

    with read_table(path, TEXT_NAMES, None, None, "lines") as table:
        column = table.text_column(None)
        return [text for row in table if not row.error and (text := table.text(row, column))]
