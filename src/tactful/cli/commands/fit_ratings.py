"""tactful fit ratings"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.options import Encoding, InputFile, InputFormat
from tactful.errors import TactfulError

_COLUMNS = ("item", "mean", "sd", "ratings", "machine_generated", "machine_votes", "control")


def command(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="The table of items and their mean ratings."),
    ],
    input: InputFile = None,
    item: Annotated[str, typer.Option(metavar="COLUMN", help="The column of what was rated.")] = "item",
    rater: Annotated[str, typer.Option(metavar="COLUMN", help="The column of who rated it.")] = "rater",
    rating: Annotated[
        str, typer.Option(metavar="COLUMN", help="The column of ratings, from 1 to 7.")
    ] = "rating",
    report: Annotated[
        str, typer.Option(metavar="FORMAT", help="Print agreement and what was dropped as text or json.")
    ] = "text",
    input_format: InputFormat = None,
    encoding: Encoding = None,
) -> None:
    """Aggregate people's ratings into a mean from -3 to 3 for each item, dropping unreliable ones.

    The input has a row for each rating. It may also have the columns control (formal or informal, for an
    item with a known answer), task and machine_generated.
    """
    if report not in ("text", "json"):
        raise TactfulError(f"The report cannot be written as {report!r}. Use --report text or --report json.")

    from tactful.cli.inputs.many_raters_table import look_alike_warnings, read_judgements
    from tactful.cli.views.ratings import text_report
    from tactful.files.tables import read_table, write_table
    from tactful.measure.ratings import aggregate

    with read_table(input, [item, rater, rating], input_format, encoding) as table:
        if (read := table.origin.path) and output.exists() and output.samefile(read):
            raise TactfulError(f"The means would overwrite the ratings in {read}. Give -o another name.")
        judgements = read_judgements(table, item, rater, rating)
    for warning in look_alike_warnings(judgements):
        typer.echo(f"tactful: warning: {warning}", err=True)
    aggregation = aggregate(judgements)
    with write_table(output, columns=_COLUMNS) as writer:
        for rated in aggregation.items:
            rounded = {"mean": round(rated.mean, 4), "sd": round(rated.sd, 4)}
            writer.write({name: getattr(rated, name) for name in _COLUMNS} | rounded)
    text = json.dumps(aggregation.to_record(), indent=2) if report == "json" else text_report(aggregation)
    typer.echo(text, err=output == Path("-"))
