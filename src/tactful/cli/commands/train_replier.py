"""tactful train replier"""

import math
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.embeddings import Embeddings
from tactful.errors import TactfulError, require


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Save the model here.")],
    input: Annotated[
        Path | None, typer.Option("--input", "-i", metavar="FILE", help="Your dialogs. By default, SIMMC's.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of turns or replies.")
    ] = None,
    group: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column that names the conversation.")
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="The speaker whose replies are learned.")
    ] = None,
    only_recommendations: Annotated[
        bool,
        typer.Option("--only-recommendations", help="Use only SIMMC's answers to requests for products."),
    ] = False,
    beta: Annotated[float, typer.Option(min=0, max=1000, help="The weight of politeness. 0 is none.")] = 2,
    embeddings: Annotated[
        Embeddings | None,
        typer.Option(help="Train word vectors on general text, or on the dialogs as well (the default)."),
    ] = None,
    classifier: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Use this classifier and its word vectors, and train none."),
    ] = None,
    start_from: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Go on from this replier. --epochs is then 0 unless given."),
    ] = None,
    epochs: Annotated[
        int | None,
        typer.Option(min=0, help="Passes on likelihood alone. By default, more for a smaller file."),
    ] = None,
    policy_epochs: Annotated[
        float, typer.Option(min=0.001, max=1000, help="Passes with the politeness reward. May be a fraction.")
    ] = 1,
    batch_size: Annotated[int, typer.Option(min=1, max=4096, help="Replies in each step.")] = 96,
    hidden: Annotated[int, typer.Option(min=2, max=2048, help="The network's width.")] = 128,
    encoder_layers: Annotated[int, typer.Option(min=1, max=8, help="Layers that read.")] = 1,
    decoder_layers: Annotated[int, typer.Option(min=1, max=8, help="Layers that write.")] = 1,
    history_words: Annotated[int, typer.Option(min=1, max=512, help="How far back it reads.")] = 32,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same model.")] = 0,
) -> None:
    """Train Polite-RL, a model that answers from the dialog history, for `tactful reply`."""
    if input and only_recommendations:
        raise TactfulError(
            "--only-recommendations chooses a part of SIMMC, and -i replaces it. Give only one."
        )
    if not input and (column, group, agent) != (None, None, None):
        raise TactfulError("--column, --group and --agent describe your own dialogs. Give them with -i.")
    if classifier and embeddings:
        raise TactfulError("--classifier brings its own word vectors, so --embeddings has no use. Drop one.")
    if math.isnan(beta + policy_epochs):
        raise TactfulError("--beta and --policy-epochs must be numbers. Try --beta 2 --policy-epochs 1.")
    if start_from and not (epochs or beta):
        raise TactfulError("With --start-from and --beta 0 there is nothing to train. Give --epochs.")
    if not start_from and epochs == 0:
        raise TactfulError("A new replier needs at least one epoch. Raise --epochs, or give --start-from.")
    for module in ("torch", "gensim", "safetensors"):
        require(module, "train")
    from tactful.cli.views.display import report
    from tactful.models.folders import privacy_note
    from tactful.papers.polite_rl.training.dialog_files import read_dialogs
    from tactful.papers.polite_rl.training.dialogs import simmc_examples
    from tactful.papers.polite_rl.training.recipe import Recipe, train_replier
    from tactful.papers.polite_rl.training.replier import Sizes

    sizes = Sizes(hidden, encoder_layers, decoder_layers, history_words)
    if start_from and sizes != Sizes():
        raise TactfulError("A replier keeps its sizes. Drop --start-from, or the options that set them.")
    if input:
        examples = read_dialogs(input, column, group, agent, report)
    else:
        examples = simmc_examples("devtest", only_recommendations)
    recipe = Recipe(
        start=start_from or sizes,
        classifier=classifier,
        generic_vectors=embeddings is Embeddings.generic,
        beta=beta,
        epochs=epochs,
        policy_epochs=policy_epochs,
        batch_size=batch_size,
        seed=seed,
    )
    train_replier(output, examples, recipe, report)
    report(f'Saved. To use it: tactful reply "Do you have any jackets?" --model {output}')
    report(privacy_note(output))
