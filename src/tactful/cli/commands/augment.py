"""tactful augment"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli import options, restyle_options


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
        str, typer.Option(metavar="S,S", help="The styles to write.")
    ] = "original,minimal,enriched",
    copies: Annotated[int, typer.Option(metavar="N", help="Variants to try for each row and style.")] = 1,
    steps: restyle_options.Steps = 1,
    keep: restyle_options.Keep = None,
    seed: restyle_options.Seed = 0,
    engine: restyle_options.Engine = "edits",
    column: options.Column = None,
    format: options.OutputFormat = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    exact_csv: options.ExactCsv = False,
) -> None:
    """Add terse and courteous variants to a chatbot's training examples."""
    from functools import partial

    from tactful.cli.engines import threads_for
    from tactful.cli.inputs.augment_files import (
        packed_variants,
        read_examples,
        unpacked_variants,
        variant_writer,
    )
    from tactful.cli.views.augmentation import report_augmentation
    from tactful.cli.views.display import progress, report
    from tactful.restyling.augmentation import ORIGINAL, build_augmenter, without_collisions
    from tactful.running.long_runs import long_run
    from tactful.running.work import Work

    chosen = [style.strip().lower() for style in styles.split(",")]
    augmenter = build_augmenter(chosen, copies, steps, seed, keep or (), engine)
    examples = read_examples(input, column, label, input_format, encoding, output)
    work = Work[str](
        partial(packed_variants, augmenter), str, portable=engine == "edits", threads=threads_for(engine)
    )
    # The output is opened first, so that a wrong path is found before the work.
    with (
        long_run(
            run, work, examples.texts, output, examples.origin, len(examples.texts), report, progress
        ) as results,
        variant_writer(examples, output, format, exact_csv) as write,
    ):
        made = [unpacked_variants(packed) for _, packed in results]
        kept = list(without_collisions(list(zip(examples.labels, made, strict=True)), ORIGINAL in chosen))
        write(kept)
    report_augmentation(made, kept, to_stdout=output not in (None, Path("-")))
