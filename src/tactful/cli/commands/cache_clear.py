"""tactful cache clear"""

import typer


def command() -> None:
    """Delete the saved translations and chat replies, which hold your messages. Corpora stay."""
    from tactful._storage import cache_folder
    from tactful.services.cache import clear_caches

    if freed := clear_caches():
        typer.echo(f"Deleted {freed:,} bytes of translations and chat replies in {cache_folder()}.", err=True)
    else:
        typer.echo(f"There are no translations or chat replies in {cache_folder()}.", err=True)
