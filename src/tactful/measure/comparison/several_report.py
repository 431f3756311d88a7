"""The tables that show three or more sides, and the HTML page of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from tactful.measure.comparison import markup, wording
from tactful.measure.comparison.measures import MEASURES
from tactful.measure.comparison.several import Several

_STRATEGIES_SHOWN = 8
METHOD = (
    "Each score is tested over all sides with Welch's analysis of variance, and each strategy with a "
    "chi-square test, both allowing for groups. Holm's correction covers those tests, and again all tests of "
    "pairs together. A pair is a finding only if its test over all sides is too."
)


@dataclass(frozen=True)
class Listing:
    title: str
    head: list[str]
    rows: list[tuple[list[str], bool]]  # The cells, and whether they are a finding.


def listings(several: Several) -> Iterator[Listing]:
    letters = list(wording.LETTERS[: len(several.sides)])
    yield Listing(
        "Mean scores",
        ["Score", *letters, "p"],
        [
            (
                [measure.label, *(f"{mean:.2f}" for mean in row.means), wording.p_value(row.p_corrected)],
                row.significant,
            )
            for measure, row in zip(MEASURES, several.scores, strict=True)
        ],
    )
    level = wording.confidence(several.alpha)
    yield Listing(
        "Pairs: every one for politeness, and the findings for other scores",
        ["Score", "Pair", "Difference", f"{level} interval", "Effect size", "p"],
        list(_pairs(several)),
    )
    shown = [row for n, row in enumerate(several.strategies) if row.significant or n < _STRATEGIES_SHOWN]
    if shown:
        yield Listing(
            "Share of messages that use each strategy, the clearest difference first",
            ["Strategy", *letters, "p"],
            [
                (
                    [
                        wording.strategy(row.name),
                        *map(wording.rate, row.means),
                        wording.p_value(row.p_corrected),
                    ],
                    row.significant,
                )
                for row in shown
            ],
        )


def _pairs(several: Several) -> Iterator[tuple[list[str], bool]]:
    for index in range(len(MEASURES)):
        for (a, b), pair in several.pairs.items():
            row = pair.scores[index]
            if row.significant or index == 0:
                cells = [row.measure.label, f"{wording.LETTERS[a]} less {wording.LETTERS[b]}"]
                cells += [wording.signed(row.difference.value), wording.interval(row.difference)]
                yield [*cells, wording.effect(row), wording.p_value(row.p_corrected)], row.significant


def several_html(several: Several) -> str:
    sections = []
    for listing in listings(several):
        rows = (
            markup.row(markup.text(label), map(markup.text, cells), significant)
            for (label, *cells), significant in listing.rows
        )
        sections += [f"<h2>{listing.title}</h2>", markup.table(listing.head, rows, "several")]
    method = f"Findings are in bold, and every p is corrected. {METHOD} {wording.CAVEAT}"
    return markup.document(
        f"{len(several.sides)} sets of messages <span>compared</span>",
        wording.verdict_of_several(several),
        several.sides,
        several.notes,
        "\n".join([*sections, f'<h2>Method</h2>\n<p class="help">{method}</p>']),
    )
