"""tactful download"""

from typing import Annotated

import typer

from tactful.errors import TactfulError


def command(
    names: Annotated[
        list[str] | None, typer.Argument(help="Corpora to fetch, or 'all'.", metavar="[NAME]...")
    ] = None,
) -> None:
    """Download public corpora for training and benchmarks. With no name, list them."""
    from tactful.datasets.registry import data_folder, download, sources

    if not names:
        for source in sources().values():
            typer.echo(f"{source.name}: {source.credit}; {source.licence}")
        return
    if unknown := set(names) - {"all", *sources()}:
        raise TactfulError(f"There is no corpus named '{min(unknown)}'. Run `tactful download` for the list.")
    for name in sources() if "all" in names else names:
        download(sources()[name])
        typer.echo(f"{name} is in {data_folder() / name}", err=True)
