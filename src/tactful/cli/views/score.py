"""A score as a person reads it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tactful.cli.views.display import TONE_STYLES, dimmed, excerpt, meter, safe_text, warnings_view
from tactful.measure.explained import ExplainedScore
from tactful.measure.scoring import Score
from tactful.measure.stings import Sting
from tactful.strategies.catalogue import catalogue

_MAX_SENTENCES = 12


def score_view(score: Score) -> RenderableType:
    parts: list[RenderableType] = [dimmed(_highlighted(score), score.skipped), "", _strategies(score)]
    if score.stings:
        parts += ["", _stings(score.text, score.stings)]
    if score.rubric is not None:
        parts += ["", _grid(_scales(score))]
    if score.warnings:
        parts += ["", warnings_view(score.warnings)]
    return Group(*parts)


def score_line(score: Score) -> str:
    """Politeness, formality, strategies and the message, between tabs."""
    measures = () if score.stings is None else (score.politeness, score.formality)
    numbers = ["" if value is None else f"{value:.3f}" for value in measures]
    return "\t".join([*numbers, ",".join(score.strategies), " ".join(score.text.split())])


def _highlighted(score: Score) -> Text:
    text = safe_text(score.text)
    # Where markers overlap, the shorter one shows.
    for marker in sorted(score.markers, key=lambda marker: marker.start - marker.end):
        text.stylize(
            f"bold underline {TONE_STYLES[catalogue()[marker.strategy].tone]}", marker.start, marker.end
        )
    for sting in score.stings or ():
        text.stylize(f"bold underline {TONE_STYLES['rude']}", sting.start, sting.end)
    return text


def _stings(text: str, stings: Sequence[Sting]) -> Table:
    table = Table.grid(padding=(0, 2))
    for sting in stings[:_MAX_SENTENCES]:
        words = (f"“{excerpt(text[sting.start : sting.end], 40)}”", TONE_STYLES["rude"])
        table.add_row(Text("Stings", "bold"), Text.assemble(words, " ", sting.reason))
    if (more := len(stings) - _MAX_SENTENCES) > 0:
        table.add_row(Text(), Text(f"and {more:,} more: --format jsonl", "dim"))
    return table


def _strategies(score: Score) -> RenderableType:
    words: dict[str, dict[str, None]] = {}
    for marker in score.markers:
        words.setdefault(marker.strategy, {})[f"“{excerpt(score.text[marker.start : marker.end], 30)}”"] = (
            None
        )
    if not words:
        return Text("No politeness strategies found.", "dim")
    table = Table.grid(padding=(0, 2))
    for no_wrap in (True, True, False):
        table.add_column(no_wrap=no_wrap)
    for name, found in words.items():
        strategy = catalogue()[name]
        style = TONE_STYLES[strategy.tone]
        said = Text.assemble((", ".join(list(found)[:3]), style), " ", strategy.explanation)
        table.add_row(Text(name, "bold"), Text(strategy.tone, style), said)
    return table


def _scales(score: Score) -> Iterator[tuple[Text, ...]]:
    assert score.politeness is not None and score.formality is not None and score.rubric is not None
    yield Text("Politeness", "bold"), meter(score.politeness), Text("-3 rude, 3 very polite", "dim")
    yield from _sentences(score, "politeness")
    yield Text("Formality", "bold"), meter(score.formality), Text("-3 casual, 3 formal", "dim")
    yield from _sentences(score, "formality")
    if isinstance(score, ExplainedScore):
        yield from _contributions(score.contributions)
    yield ()
    yield Text("Rubric", "bold"), Text(), Text("1 low, 5 high", "dim")
    for scale, value in asdict(score.rubric).items():
        yield Text(f"  {scale}"), meter(value, 1, 5)


def _sentences(score: Score, measure: str) -> Iterator[tuple[Text, ...]]:
    if len(score.sentences) > 1:
        for number, sentence in enumerate(score.sentences[:_MAX_SENTENCES], 1):
            words = excerpt(score.text[sentence.start : sentence.end], 80)
            yield Text(f"  sentence {number}"), meter(getattr(sentence, measure)), Text(words)
        if (more := len(score.sentences) - _MAX_SENTENCES) > 0:
            yield Text(), Text(f"and {more:,} more: --format jsonl", "dim")


def _contributions(contributions: Mapping[str, float]) -> Iterator[tuple[Text, ...]]:
    yield ()
    yield Text("Contributions", "bold"), Text(), Text("what each adds to formality", "dim")
    reach = max(1.0, *map(abs, contributions.values()))
    for group, value in sorted(contributions.items(), key=lambda item: -abs(item[1])):
        yield safe_text(f"  {group}"), meter(value, -reach, reach)


def _grid(rows: Iterator[tuple[Text, ...]]) -> Table:
    """In a narrow terminal the notes give way, and the figures stay."""
    table = Table.grid(padding=(0, 2), expand=True)
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True, ratio=1)
    for row in rows:
        table.add_row(*row)
    return table
