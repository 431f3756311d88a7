"""tactful fit domain"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.options import Column, Encoding, InputFile, InputFormat
from tactful.errors import TactfulError


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The domain file to write.")],
    input: InputFile = None,
    column: Column = None,
    terms: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Terms never to change: one to a line, or a column named term."),
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="TERM", help="Never change this. Repeatable.")
    ] = None,
    input_format: InputFormat = None,
    encoding: Encoding = None,
) -> None:
    """Learn a shop's polite phrases and product terms from its replies, for `rewrite --domain`."""
    for given in (input, terms):
        if given and given.exists() and output.exists() and output.samefile(given):
            raise TactfulError(f"The domain would overwrite {given}. Give -o another name.")

    from tactful._storage import check_writable
    from tactful.bots.domain_files import save_domain
    from tactful.bots.domain_fitting import Observation, fit_domain, observe
    from tactful.cli.inputs.shop_replies import distinct_replies, read_terms
    from tactful.cli.views.display import progress, report
    from tactful.running.processes import map_in_processes

    check_writable(output)
    own = read_terms(terms, keep or [])
    replies = distinct_replies(input, column, input_format, encoding)
    seen: list[Observation] = []
    with progress(lambda: len(seen) / len(replies)) as advance:
        for _, observation in map_in_processes(observe, replies, str):
            seen.append(observation)
            advance()
    domain, buckets = fit_domain(seen, own)
    save_domain(domain, buckets, output)
    commonest = " ".join(f'"{phrase.text}"' for phrase in domain.phrases[:5])
    report(
        f"Learned {len(domain.phrases):,} phrases and {len(domain.terms):,} terms from {len(replies):,} "
        f"different replies. The commonest: {commonest}"
    )
    report(
        f"{output} holds words from the replies, so a new file is private to you. People and addresses were "
        "left out, as far as wording shows them: read it before you share it."
    )
