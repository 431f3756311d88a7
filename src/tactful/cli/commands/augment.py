"""tactful augment"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli import options, restyle_options
from tactful.errors import TactfulError


class Kind(StrEnum):
    embeddings = "embeddings"
    tfidf = "tfidf"


@options.takes_run_options
def command(
    run: options.RunOptions,
    input: Annotated[
        Path, typer.Option("--input", "-i", metavar="FILE", help="Labelled messages: a table or Rasa YAML.")
    ],
    output: options.OutputFile = None,
    label: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="The column of labels. By default 'label' or 'intent'."),
    ] = None,
    styles: Annotated[
        str, typer.Option(metavar="S,S", help="The styles to write. There is also name: each intent's own.")
    ] = "original,minimal,enriched",
    copies: Annotated[int, typer.Option(metavar="N", help="Variants to try for each row and style.")] = 1,
    steps: restyle_options.Steps = 1,
    keep: restyle_options.Keep = None,
    seed: restyle_options.Seed = 0,
    engine: restyle_options.Engine = "reword",
    test: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Say whether the variants help on these real, labelled messages."),
    ] = None,
    self_test: Annotated[
        bool, typer.Option("--self-test", help="The same, on rows held out from the input.")
    ] = False,
    classifier: Annotated[
        Kind | None, typer.Option(help="Test with only this classifier of `train intents`.")
    ] = None,
    column: options.Column = None,
    format: options.OutputFormat = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    exact_csv: options.ExactCsv = False,
) -> None:
    """Add terse and courteous variants to a chatbot's training examples."""
    if test and self_test:
        raise TactfulError("--test and --self-test are two ways to choose the test messages. Give one.")
    if classifier and not (test or self_test):
        raise TactfulError("--classifier has no use without --test or --self-test. Add one, or leave it out.")
    from functools import partial

    from tactful.cli.engines import BUILT_IN, threads_for
    from tactful.cli.inputs.augment_files import (
        packed_variants,
        read_examples,
        unpacked_variants,
        variant_writer,
    )
    from tactful.cli.views.augmentation import report_augmentation
    from tactful.cli.views.display import progress, report
    from tactful.restyling.augmentation import build_augmenter, selected
    from tactful.running.long_runs import long_run
    from tactful.running.work import Work

    chosen = [style.strip().lower() for style in styles.split(",")]
    augmenter = build_augmenter(chosen, copies, steps, seed, keep or (), engine)
    examples = read_examples(input, column, label, input_format, encoding, output)
    select, tester = partial(selected, styles=chosen), None
    if test or self_test:
        from tactful.cli.inputs.labelled_intents import Layout
        from tactful.cli.self_test import SelfTest

        tester = SelfTest.prepare(
            examples, test, Layout(column, label, input_format, encoding), classifier, seed
        )
    work = Work[str](
        partial(packed_variants, augmenter), str, portable=engine in BUILT_IN, threads=threads_for(engine)
    )
    # The output is opened first, so that a wrong path is found before the work.
    with (
        long_run(
            run, work, examples.texts, output, examples.origin, len(examples.texts), report, progress
        ) as results,
        variant_writer(examples, output, format, exact_csv) as write,
    ):
        made = [unpacked_variants(packed) for _, packed in results]
        kept = select(list(zip(examples.labels, made, strict=True)))
        write(kept)
    to_stdout = output not in (None, Path("-"))
    report_augmentation(made, kept, to_stdout)
    if tester:
        from tactful.cli.views.self_test import report_test

        report_test(tester(made, select), self_test, to_stdout)
