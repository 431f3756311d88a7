"""`augment --test` and `--self-test`: trains classifiers with and without the variants, and compares them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tactful.cli.inputs.augment_files import Examples, Variants
from tactful.cli.inputs.labelled_intents import MAX_INTENTS, MAX_ROWS, Layout, intent_name, read_test
from tactful.cli.views.display import report
from tactful.errors import TactfulError, require
from tactful.intents.classifier import readable
from tactful.intents.embeddings import Embedder, Remembering, open_embedder
from tactful.restyling.augmentation import Variant, wording_key
from tactful.train.intents.comparison import Comparison, Trial, compare, held_out_rows
from tactful.train.intents.linear import train_linear

Select = Callable[[Sequence[tuple[str, Sequence[Variant]]]], Variants]


@dataclass(frozen=True)
class SelfTest:
    rows: dict[int, tuple[str, str]]  # The examples that are not blank, by their place in the input.
    tests: Sequence[tuple[set[int], Sequence[tuple[str, str]]]]  # Rows to leave out, and messages to test on.
    embedders: dict[str, Embedder | None]  # By the classifier's name.
    seed: int

    @classmethod
    def prepare(
        cls, examples: Examples, file: Path | None, layout: Layout, classifier: str | None, seed: int
    ) -> "SelfTest":
        """Every fault is found here, before any variant is made."""
        pairs = enumerate(zip(map(readable, examples.texts), examples.labels, strict=True))
        rows = {n: (text, intent_name(label)) for n, (text, label) in pairs if wording_key(text)}
        intents = {intent for _, intent in rows.values()}
        if not 2 <= len(intents) <= MAX_INTENTS or len(rows) > MAX_ROWS:
            raise TactfulError(
                f"A test needs from 2 to {MAX_INTENTS:,} intents and at most {MAX_ROWS:,} examples, and the "
                f"input has {len(intents):,} and {len(rows):,}. Check --label, or take a sample."
            )
        if file:
            tests = [(set[int](), read_test(file, layout, list(rows.values())).in_scope)]
        else:
            places, keys = list(rows), [(wording_key(text), intent) for text, intent in rows.values()]
            folds = [{places[n] for n in fold} for fold in held_out_rows(keys, seed)]
            tests = [(fold, [rows[n] for n in sorted(fold)]) for fold in folds]
        if not tests:
            raise TactfulError("No intent has a second example to hold out. Add some, or use --test FILE.")
        require("sklearn", "sklearn")
        return cls(rows, tests, _embedders(classifier), seed % 2**32)

    def __call__(self, made: Variants, select: Select) -> dict[str, Comparison]:
        trials = list(self.trials(made, select))
        found = {}
        for name, embedder in self.embedders.items():
            report(f"Testing with the {name} classifier.")
            found[name] = compare(partial(train_linear, embedder=embedder, seed=self.seed), trials)
        return found

    def trials(self, made: Variants, select: Select) -> Iterator[Trial]:
        """A held-out row gives no variants, and has no say in which of the others' are kept."""
        for held_out, test in self.tests:
            rest = {n: row for n, row in self.rows.items() if n not in held_out}
            rows = [(intent, made[n]) for n, (_, intent) in rest.items()]
            kept = zip(rows, select(rows), strict=True)
            augmented = [(readable(each.text), intent) for (intent, _), row in kept for each in row]
            if not augmented:
                raise TactfulError(
                    "No variant was kept, so there is nothing to test. Add original to --styles."
                )
            yield Trial(list(rest.values()), augmented, test)


def _embedders(classifier: str | None) -> dict[str, Embedder | None]:
    found: dict[str, Embedder | None] = {}
    if classifier != "tfidf":
        try:
            found["embeddings"] = Remembering(open_embedder())
        except TactfulError as error:
            cause = str(error).partition(" Check the connection")[0]
            raise TactfulError(f"{cause} Check the connection, or add --classifier tfidf.") from error
    return found if classifier == "embeddings" else found | {"tfidf": None}
