"""tactful show channel"""

from typing import Annotated

import typer


def command(
    channel: Annotated[
        str | None, typer.Argument(help="A preset's name or a channel file.", metavar="[CHANNEL]")
    ] = None,
) -> None:
    """Show how often each strategy survives a channel. With no channel, list the presets."""
    from tactful.channels.channel_files import load_channel, preset_names
    from tactful.channels.report import channel_report

    if channel is not None:
        typer.echo(channel_report(load_channel(channel)))
        return
    for name in preset_names():
        typer.echo(f"{name}: {load_channel(name).description}")
