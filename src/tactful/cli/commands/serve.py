"""tactful serve"""

import os
from pathlib import Path
from typing import Annotated

import typer


def command(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port, or 0 for any free one.")
    ] = 8000,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="Where to listen. Any but loopback needs TACTFUL_TOKEN to be set."
        ),
    ] = "127.0.0.1",
    reader: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Offer this reader, by its file's name less .json. Repeatable."),
    ] = None,
    channel: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Offer this channel likewise. Repeatable.")
    ] = None,
    domain: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Offer this domain likewise. Repeatable.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let a LanguageTool client at this origin call. Repeatable."),
    ] = None,
) -> None:
    """Serve a page to write in, the HTTP API, and LanguageTool's protocol."""
    from tactful.web.access import access_for
    from tactful.web.pairing import Pairing
    from tactful.web.server import serve
    from tactful.web.shelves import Shelves

    pairing = Pairing(Path(typer.get_app_dir("tactful")))
    access = access_for(host, os.environ.get("TACTFUL_TOKEN"), allow_origin or (), pairing)
    shelves = Shelves.load(reader or (), channel or (), domain or ())
    serve(host, port, access, shelves, lambda address: typer.echo(f"Open {address} (Ctrl-C stops it)"))
