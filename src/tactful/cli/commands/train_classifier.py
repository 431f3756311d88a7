"""tactful train classifier"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.embeddings import Embeddings
from tactful.cli.options import Column
from tactful.errors import TactfulError, require


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Save the model here.")],
    embeddings: Annotated[
        Embeddings | None,
        typer.Option(help="Train word vectors on general text (the default), or on -i's or SIMMC's as well."),
    ] = None,
    input: Annotated[
        Path | None,
        typer.Option("--input", "-i", metavar="FILE", help="Your domain's messages, for the word vectors."),
    ] = None,
    column: Column = None,
    vectors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use these word2vec or GloVe vectors, and train none.")
    ] = None,
    pretrained: Annotated[
        bool,
        typer.Option("--pretrained", help="Use MiniLM's word vectors, and train none. Downloads them once."),
    ] = False,
    hidden: Annotated[int, typer.Option(min=2, max=2048, help="The LSTM's width in each direction.")] = 256,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training requests.")] = 3,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same model.")] = 0,
) -> None:
    """Train Niu and Bansal's politeness classifier, which rewards `tactful train replier`."""
    if sum(map(bool, (vectors, pretrained, input or embeddings))) > 1:
        raise TactfulError(
            "--vectors and --pretrained replace the word vectors that --embeddings and -i train. Give one."
        )
    if input and embeddings is Embeddings.generic:
        raise TactfulError("Generic word vectors do not use -i. Drop it, or drop --embeddings generic.")
    if column is not None and not input:
        raise TactfulError("--column names a column of your own file. Give it with -i.")
    for module in ("torch", "gensim", "safetensors"):
        require(module, "train")
    from tactful.cli.views.display import report
    from tactful.measure.formality_features.vectors import WordVectors
    from tactful.models.folders import check_destination, privacy_note
    from tactful.papers.polite_rl.classifier import KIND
    from tactful.papers.polite_rl.training import classifier as training
    from tactful.papers.polite_rl.training.dialog_files import read_texts
    from tactful.papers.polite_rl.training.dialogs import simmc_texts
    from tactful.papers.polite_rl.training.embeddings import (
        domain_vectors,
        generic_vectors,
        pretrained_vectors,
    )

    check_destination(output, KIND)
    if vectors:
        start = WordVectors.read(vectors)
    elif pretrained:
        start = pretrained_vectors()
    elif input or embeddings is Embeddings.domain:
        start = domain_vectors(read_texts(input, column, report) if input else simmc_texts(), seed)
    else:
        start = generic_vectors(seed)
    settings = training.Settings(hidden=hidden, epochs=epochs, seed=seed)
    classifier = training.train_on_stanford(start, settings, report)
    classifier.save(output)
    wikipedia, stack_exchange = (
        training.accuracy(classifier, training.requests("test", section))
        for section in ("wikipedia", "stack-exchange")
    )
    report(
        f"On the test split: {wikipedia:.1f}% right on Wikipedia, {stack_exchange:.1f}% on Stack Exchange."
    )
    report(f"Saved. To use it: tactful train replier --classifier {output} -o FOLDER")
    report(privacy_note(output))
