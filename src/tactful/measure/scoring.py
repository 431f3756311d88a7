"""Scores a message."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from tactful._notebook import Shown
from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice, notices_about
from tactful.measure.readers import DEFAULT_READER, Reader
from tactful.measure.stings import Sting
from tactful.models.pieces import RUBRIC
from tactful.strategies.detector import markers_of
from tactful.strategies.markers import Marker
from tactful.text.message import checked_text, reading
from tactful.text.spans import Span

DIGITS = 3


@dataclass(frozen=True, slots=True)
class Rubric:
    """Zhang and Yu's six scales, each from 1 to 5."""

    fluency: float
    politeness: float
    diversity: float
    informativeness: float
    clarity: float
    emotion: float


@dataclass(frozen=True, slots=True)
class SentenceScore:
    start: int
    end: int
    formality: float
    politeness: float


@dataclass(frozen=True, slots=True)
class Score(Shown):
    """How a message comes across.

    The encoder's measures are None for an empty or foreign message, and when only strategies were asked for.
    """

    text: str
    strategies: tuple[str, ...]
    markers: tuple[Marker, ...]
    warnings: tuple[Notice, ...]
    skipped: tuple[Span, ...] = field(default=(), kw_only=True)
    politeness: float | None = None
    formality: float | None = None
    rubric: Rubric | None = None
    sentences: tuple[SentenceScore, ...] = ()
    stings: tuple[Sting, ...] | None = ()  # None when only strategies were asked for.

    def to_record(self) -> dict[str, Any]:
        """The fields that the command line adds to a JSON Lines record."""
        # Spelled out, because `asdict` would take as long as finding the markers did.
        markers = [{"strategy": m.strategy, "start": m.start, "end": m.end} for m in self.markers]
        found = {"strategies": list(self.strategies), "markers": markers}
        warnings = {"warnings": [asdict(warning) for warning in self.warnings]}
        warnings["skipped"] = [asdict(span) for span in self.skipped]
        if self.stings is None:
            return found | warnings
        detail = {
            "rubric": self.rubric and {scale: getattr(self.rubric, scale) for scale in Rubric.__slots__},
            "sentences": [
                {"start": s.start, "end": s.end, "politeness": s.politeness, "formality": s.formality}
                for s in self.sentences
            ],
            "stings": [
                {"start": s.start, "end": s.end, "kind": s.kind, "reason": s.reason} for s in self.stings
            ],
        }
        return {"politeness": self.politeness, "formality": self.formality} | found | detail | warnings

    @classmethod
    def _from_record(cls, text: str, record: Mapping[str, Any]) -> "Score":
        return cls(
            text,
            tuple(record["strategies"]),
            tuple(Marker(**marker) for marker in record["markers"]),
            tuple(Notice(**warning) for warning in record["warnings"]),
            record.get("politeness"),
            record.get("formality"),
            Rubric(**record["rubric"]) if record.get("rubric") else None,
            tuple(SentenceScore(**sentence) for sentence in record.get("sentences", ())),
            tuple(Sting(**sting) for sting in record["stings"]) if "stings" in record else None,
            skipped=tuple(Span(**span) for span in record.get("skipped", ())),
        )


def score_text(
    text: str, reader: Reader = DEFAULT_READER, only_strategies: bool = False, read_all: bool = False
) -> Score:
    with reading(read_all):
        analysis = Analysis.of(checked_text(text))
    message = analysis.message
    found = (text, tuple(sorted(analysis.strategies)), markers_of(message, analysis.findings))
    warnings = tuple(notices_about(message))
    if only_strategies or warnings:
        # A number for a message that cannot be read would pass for a score, and pull a mean toward it.
        return Score(*found, warnings, stings=None if only_strategies else (), skipped=message.skipped)
    return Score(
        *found,
        warnings,
        skipped=message.skipped,
        politeness=round(reader.perceive(analysis.strategies, analysis.politeness), DIGITS),
        formality=round(analysis.scores["formality"], DIGITS),
        rubric=Rubric(*(round(analysis.scores[scale], DIGITS) for scale in RUBRIC)),
        sentences=tuple(_sentence_scores(analysis, reader)),
        stings=tuple(sting for own in analysis.stings for sting in own),
    )


def _sentence_scores(analysis: Analysis, reader: Reader) -> Iterator[SentenceScore]:
    message, strategies = analysis.message, defaultdict(set)
    for finding in analysis.findings if reader.weights else ():
        strategies[message.sentence_of(finding.first)].add(finding.strategy)
    measured = map(analysis.sentence_scores, ("politeness", "formality"))
    for sentence, politeness, formality in zip(message.sentences, *measured, strict=True):
        perceived = reader.perceive(strategies[sentence], politeness)
        yield SentenceScore(sentence.start, sentence.end, round(formality, DIGITS), round(perceived, DIGITS))
