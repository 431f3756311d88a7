"""Writes a summary of the scores in place of the scores: as a page, as text, or as a row for each group."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from tactful.cli.message_output import Write, is_to_terminal
from tactful.cli.options import MessageOptions
from tactful.cli.views.display import report
from tactful.cli.views.summary import summary_text
from tactful.files.summarising import summarising
from tactful.files.tables import Table, open_output, output_format, write_table
from tactful.files.values import to_utf8
from tactful.measure.summary.report import html_report


@contextmanager
def write_summary(
    options: MessageOptions, by: Sequence[str], thread: str | None, flat: bool, table: Table
) -> Iterator[Write]:
    path, is_html = options.output, options.wants_html
    format = (
        None if is_html else output_format(path, options.format or ("text" if is_to_terminal(path) else None))
    )
    with ExitStack() as stack:
        summariser = stack.enter_context(summarising(table, by, thread, options.date_order, is_html))
        # The output is opened first, so that a wrong path is found before the work.
        if format and format.has_fields:
            writer = stack.enter_context(write_table(path, format.name, exact_csv=options.exact_csv))
        else:
            stream = stack.enter_context(open_output(path))
        yield lambda outcome: summariser.add(outcome.row, outcome.rendered)
        summary = summariser.finish()
        if format and format.has_fields:
            for record in summariser.records(flat):
                writer.write(record)
            report(f"{summary.source}. {summary.size}")
        else:
            stream.write(to_utf8(html_report(summary) if is_html else summary_text(summary)))
