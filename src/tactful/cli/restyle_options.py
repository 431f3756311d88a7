"""Options that `restyle` and `augment` share."""

from typing import Annotated

import typer

Steps = Annotated[int, typer.Option(metavar="N", help="How far to move each score, from 1 to 4.")]
Keep = Annotated[list[str] | None, typer.Option(metavar="TERM", help="Never change this. Repeatable.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Another seed gives other wordings.")]
Engine = Annotated[str, typer.Option(metavar="NAME", help="reword, edits (rules alone) or a chat model.")]
