"""tactful train intents"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tactful.cli.options import Column, Encoding, InputFile, InputFormat
from tactful.errors import TactfulError, require

if TYPE_CHECKING:
    from tactful.cli.inputs.labelled_intents import Test
    from tactful.intents.classifier import Classifier
    from tactful.intents.model import IntentModel
    from tactful.restyling.augmentation import Augmenter

_LANGUAGE_MODEL, _EPOCHS, _SEEDS = "google/flan-t5-base", 3.0, 3


class Kind(StrEnum):
    embeddings = "embeddings"
    tfidf = "tfidf"
    lora = "lora"


def command(
    input: InputFile = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FOLDER", help="Save the model here.")
    ] = None,
    column: Column = None,
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of intents. By default the obvious one.")
    ] = None,
    classifier: Annotated[
        Kind, typer.Option(help="N-grams with sentence embeddings, n-grams alone, or a tuned language model.")
    ] = Kind.embeddings,
    base_model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The sentence encoder or language model: on Hugging Face, or a folder."
        ),
    ] = None,
    epochs: Annotated[
        float | None, typer.Option(metavar="N", help="With lora, passes over the examples. By default 3.")
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(
            metavar="0..1", help="Below this confidence, a message is out of scope. By default 0.3."
        ),
    ] = None,
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="Labelled messages to test on.")] = None,
    ablate: Annotated[
        bool, typer.Option("--ablate", help="Save no model, and measure what restyling does for accuracy.")
    ] = False,
    seeds: Annotated[
        int | None, typer.Option(min=1, max=100, help="With --ablate, how many seeds. By default 3.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="With --ablate, as in `tactful augment`.")] = None,
    copies: Annotated[int | None, typer.Option(min=1, help="With --ablate, as in `tactful augment`.")] = None,
    engine: Annotated[str | None, typer.Option(help="With --ablate, as in `tactful augment`.")] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --ablate, also write the figures here.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="The same seed gives the same model.")] = 0,
    input_format: InputFormat = None,
    encoding: Encoding = None,
) -> None:
    """Train an intent classifier on labelled messages, or test whether restyled examples would help it."""
    if ablate:
        _refuse({"-o": output, "--threshold": threshold}, "has no use with --ablate, which saves no model")
        if test is None:
            raise TactfulError(
                "--ablate needs --test FILE: labelled messages as your users really type them."
            )
    else:
        for_ablation = {"--seeds": seeds, "--steps": steps, "--copies": copies, "--engine": engine}
        _refuse(for_ablation | {"--report": report}, "has no use without --ablate")
        if output is None:
            raise TactfulError("Name a folder for the model with -o FOLDER.")
    if classifier != Kind.lora:
        _refuse({"--epochs": epochs}, "is only for --classifier lora")
    if classifier == Kind.tfidf:
        _refuse({"--base-model": base_model}, "has no use with --classifier tfidf")
    if threshold is not None and not 0 <= threshold <= 1:
        raise TactfulError(f"--threshold is a confidence from 0 to 1, not {threshold:g}.")
    if epochs is not None and not 0 < epochs <= 100:
        raise TactfulError(f"--epochs must be above 0 and at most 100, not {epochs:g}.")
    for module in ("peft",) if classifier == Kind.lora else ("sklearn", "safetensors"):
        require(module, "train")
    from tactful.cli.inputs import labelled_intents
    from tactful.intents.classifier import DEFAULT_THRESHOLD, KIND
    from tactful.intents.model import IntentModel
    from tactful.models.folders import check_destination, privacy_note
    from tactful.papers.intent_styles.report import check_report, save_report

    if output:
        check_destination(output, KIND)
    if report:
        check_report(report, (input, test))
    layout = labelled_intents.Layout(column, label, input_format, encoding)
    examples = labelled_intents.read_training(input, layout, originals_only=ablate)
    held_out = labelled_intents.read_test(test, layout, examples) if test else None
    train = _trainer(classifier, base_model, epochs or _EPOCHS)

    if ablate and held_out:
        from tactful.cli import stderr
        from tactful.cli.views.ablation import of_each, show
        from tactful.papers.intent_styles import ablation
        from tactful.restyling.augmentation import build_augmenter

        def augmenter(seed: int) -> "Augmenter":
            return build_augmenter(copies=copies or 1, steps=steps or 1, seed=seed, engine=engine)

        draws, in_scope = range(seed, seed + (seeds or _SEEDS)), held_out.in_scope
        effects = ablation.ablate(train, examples, in_scope, draws, augmenter, engine, of_each, stderr.report)
        show(effects, len(in_scope), len(draws))
        if report:
            save_report(effects, report)
    elif output:
        typer.echo(
            f"Training on {len(examples):,} messages of {len({y for _, y in examples}):,} intents.", err=True
        )
        model = IntentModel(train(seed, examples), DEFAULT_THRESHOLD if threshold is None else threshold)
        model.save(output, {"rows": len(examples), "seed": seed})
        typer.echo(f'Saved. To use it: tactful intent "a message" --model {output}', err=True)
        typer.echo(privacy_note(output), err=True)
        if held_out:
            _show_test(model, held_out)


def _refuse(options: dict[str, object], reason: str) -> None:
    if flag := next((flag for flag, value in options.items() if value is not None), None):
        raise TactfulError(f"{flag} {reason}. Leave it out.")


def _trainer(
    kind: Kind, base: str | None, epochs: float
) -> Callable[[int, Sequence[tuple[str, str]]], "Classifier"]:
    from tactful.intents.embeddings import DEFAULT, Remembering, open_embedder
    from tactful.train.intents.linear import train_linear
    from tactful.train.intents.lora import train_lora

    if kind == Kind.lora:
        return lambda seed, examples: train_lora(examples, base or _LANGUAGE_MODEL, epochs, seed, _show_step)
    embedder = Remembering(open_embedder(base or DEFAULT)) if kind == Kind.embeddings else None
    return lambda seed, examples: train_linear(examples, embedder, seed)


def _show_step(step: int, steps: int, loss: float) -> None:
    if step in (1, steps) or step % min(100, steps // 10 + 1) == 0:
        typer.echo(f"Step {step:,} of {steps:,}: loss {loss:.2f}", err=True)


def _show_test(model: "IntentModel", test: "Test") -> None:
    from tactful.train.intents.thresholds import at_thresholds

    thresholds = sorted({0.0, 0.1, 0.3, 0.5, 0.7, model.threshold})
    typer.echo(
        f"Tested on {len(test.in_scope):,} messages in scope and {len(test.out_of_scope):,} out of scope."
    )
    typer.echo("Threshold  In scope, right" + "  Out of scope, refused" * bool(test.out_of_scope))
    for each in at_thresholds(model.classifier, test.in_scope, test.out_of_scope, thresholds):
        refused = "" if each.refused is None else f"{each.refused:23.1%}"
        saved = "  (saved)" if each.threshold == model.threshold else ""
        typer.echo(f"{each.threshold:9g}{each.accuracy:17.1%}{refused}{saved}")
