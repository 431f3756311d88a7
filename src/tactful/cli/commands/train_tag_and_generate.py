"""tactful train tag-and-generate"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tactful.cli.options import Column, Encoding, InputFile, InputFormat
from tactful.errors import TactfulError, require


class PublicCorpus(StrEnum):
    ENRON = "enron"
    SIMMC = "simmc"


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Save the model here.")],
    input: InputFile = None,
    column: Column = None,
    corpus: Annotated[
        PublicCorpus | None, typer.Option(help="Train on enron or simmc, in place of your replies (-i).")
    ] = None,
    enron_markers: Annotated[
        bool, typer.Option("--enron-markers", help="Take the style markers from Enron, not from the replies.")
    ] = False,
    drop_product_nouns: Annotated[
        bool, typer.Option("--drop-product-nouns", help="Let no style marker hold a noun or a name.")
    ] = False,
    classifier: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Sort the replies with a model from `tactful train classifier`."),
    ] = None,
    base_model: Annotated[
        str, typer.Option(metavar="NAME|none", help="The uncased BERT that both networks start from.")
    ] = "sentence-transformers/all-MiniLM-L6-v2",
    layers: Annotated[int, typer.Option(min=1, max=24, help="Transformer layers in each network.")] = 3,
    width: Annotated[
        int | None, typer.Option(min=8, max=2048, help="With --base-model none. By default 512.")
    ] = None,
    heads: Annotated[int | None, typer.Option(min=1, help="With --base-model none. By default 4.")] = None,
    epochs: Annotated[int, typer.Option(min=1, max=100, help="Passes over the polite text.")] = 5,
    max_examples: Annotated[
        int, typer.Option(min=0, help="Stop after this many, over all epochs. 0 sets no limit.")
    ] = 40_000,
    beam: Annotated[int, typer.Option(min=1, max=20, help="The generator's beam, when it is used.")] = 5,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same model.")] = 0,
    input_format: InputFormat = None,
    encoding: Encoding = None,
) -> None:
    """Train Madaan et al.'s tagger and generator, for `tactful rewrite --engine FOLDER`."""
    from tactful.cli.inputs.shop_replies import distinct_replies
    from tactful.datasets import simmc
    from tactful.models.folders import check_destination, privacy_note
    from tactful.papers.polite_rl.classifier import PolitenessClassifier
    from tactful.papers.tag_and_generate.model import KIND
    from tactful.papers.tag_and_generate.training import corpus as corpora
    from tactful.papers.tag_and_generate.training.settings import Settings

    if (input is None) == (corpus is None):
        raise TactfulError("Give one thing to train on: your replies with -i FILE, or --corpus enron|simmc.")
    if corpus and (column or input_format or encoding):
        raise TactfulError("--column, --input-format and --encoding describe a file. Give it with -i.")
    if corpus == "enron" and classifier:
        raise TactfulError("Enron comes sorted by politeness already. Leave out --classifier.")
    base = None if base_model.lower() == "none" else base_model
    settings = Settings(base, layers, width, heads, epochs, max_examples, beam, seed)
    check_destination(output, KIND)
    replies = distinct_replies(input, column, input_format, encoding) if input else None
    for module in ("torch", "transformers", "safetensors"):
        require(module, "train")
    if corpus == "enron":
        texts = corpora.enron()
    else:
        judge = PolitenessClassifier.load(classifier).probabilities if classifier else None
        replies = simmc.training_replies() if replies is None else replies
        typer.echo(f"Sorting {len(replies):,} replies by politeness.", err=True)
        texts = corpora.sorted_by_tone(replies, judge)
    markers = corpora.markers_for(texts, from_enron=enron_markers, drop_nouns=drop_product_nouns)
    typer.echo(f"Training on {len(texts.polite):,} polite texts, with {len(markers):,} markers.", err=True)

    from tactful.papers.tag_and_generate.training.trainer import train

    source = {"corpus": corpus, "enron_markers": enron_markers, "drop_product_nouns": drop_product_nouns}
    figures = train(output, texts.polite, markers, settings, {**source, "polite": len(texts.polite)})
    if figures["held_out_tags"]:
        typer.echo(
            f"Of {figures['held_out_tags']:,} held-out markers the tagger placed {figures['tags_found']:.0%} "
            f"and the generator wrote {figures['fills_exact']:.0%} exactly.",
            err=True,
        )
    typer.echo(f"Saved. To use it: tactful rewrite --engine {output}", err=True)
    typer.echo(privacy_note(output), err=True)
