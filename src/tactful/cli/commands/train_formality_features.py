"""tactful train formality-features"""

from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.options import Column, InputFile
from tactful.errors import TactfulError, require


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Save the model here.")],
    input: InputFile = None,
    column: Column = None,
    rating: Annotated[str, typer.Option(metavar="COLUMN", help="The column of ratings.")] = "rating",
    genre: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use one genre: answers, email, blog or news.")
    ] = None,
    vectors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use these word2vec or GloVe vectors, and train none.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For word2vec and the dev split.")] = 0,
) -> None:
    """Fit Pavlick and Tetreault's feature model of formality, on their corpus or on your own table (-i)."""
    if input and genre is not None:
        raise TactfulError("--genre chooses a part of the public corpus, and -i replaces it. Give only one.")
    if not input and (column is not None or rating != "rating"):
        raise TactfulError("--column and --rating name columns of your own table. Give it with -i.")
    for module in ("sklearn", "spacy", "gensim", "textblob", "wordfreq"):
        require(module, "features")
    from tactful.papers.formality_regression import training
    from tactful.papers.formality_regression.model import check_destination

    def notify(message: str) -> None:
        typer.echo(message, err=True)

    check_destination(output)
    if input:
        examples = training.table_examples(input, column, rating, seed, notify)
    else:
        examples = training.corpus_examples(genre)
    notify(f"Training on {len(examples):,} messages.")
    model = training.train_feature_model(examples, training.gather_knowledge(vectors, seed, notify), seed)
    model.save(output)
    if (spearman := model.training["dev_spearman"]) is not None:
        notify(f"Spearman on the dev split: {spearman:.2f}.")
    notify(f"Saved. To use it: tactful score --model {output} --explain")
