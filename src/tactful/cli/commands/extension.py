"""tactful extension"""

from pathlib import Path
from typing import Annotated

import typer

_STEPS = """\
To use Tactful in Chrome, Edge or another Chromium browser:

1. Open chrome://extensions, turn on "Developer mode", press "Load unpacked", and choose this folder:

   {folder}

2. Run `tactful serve`, and leave it running.
3. Click in any text field, and press Ctrl+Shift+Y. The first time, it asks for this token:

   {token}"""


def command(
    new_token: Annotated[
        bool, typer.Option("--new-token", help="Replace the token. Browsers must then be paired again.")
    ] = False,
) -> None:
    """Say where the browser extension is, how to load it, and the token that pairs it."""
    from tactful.web.pairing import EXTENSION, Pairing

    pairing = Pairing(Path(typer.get_app_dir("tactful")))
    token = (not new_token and pairing.token()) or pairing.renew()
    typer.echo(_STEPS.format(folder=EXTENSION, token=token))
