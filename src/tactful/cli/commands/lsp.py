"""tactful lsp"""

from typing import Annotated

import typer


def command(
    stdio: Annotated[
        bool, typer.Option("--stdio", help="Changes nothing. Some editors always pass it.")
    ] = False,
) -> None:
    """Run a language server on standard input and output, so that an editor shows what `check` finds."""
    from tactful.integrations.language_server.server import server

    server.start_io()
