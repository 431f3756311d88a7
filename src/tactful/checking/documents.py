"""Checks a document's text. The command, the editors and the verdict on a reply all come through here."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice
from operator import attrgetter

from tactful.checking.findings import Finding, Mend
from tactful.checking.formats import passages_in
from tactful.checking.judging import Flagged, judge, read
from tactful.checking.lines import Lines
from tactful.checking.locales import is_translation, shows_english
from tactful.checking.mending import in_passage, mended
from tactful.checking.passages import Passage
from tactful.checking.settings import Settings
from tactful.errors import TactfulError
from tactful.measure.scoring import DIGITS
from tactful.running.threads import map_in_order
from tactful.text.edits import Edit, apply_edits

MAX_CHARACTERS = 10_000_000
_MOST_OF_A_RULE = 5
_THREADS_ABOVE = 20_000  # Characters. For less, starting threads costs more than it saves.


def check_document(
    text: str, format: str, settings: Settings, name: str = "The text", engine: str | None = None
) -> list[Finding]:
    """The findings, in order. Only passages not seen lately are read, and a suggestion only when asked for.

    `format` is "message" for an e-mail or a chat, or what `formats.format_of` gives for a path. `name` is
    the path, if there is one. A TactfulError says where a text breaks its format's syntax.
    """
    return Document(text, format, settings, name, engine).findings()


class Document:
    def __init__(
        self, text: str, format: str, settings: Settings, name: str = "The text", engine: str | None = None
    ) -> None:
        if len(text) > MAX_CHARACTERS:
            raise TactfulError(
                f"{name} is over the limit of {MAX_CHARACTERS:,} characters. Split it up, or exclude it."
            )
        self.text, self.format, self.settings, self.name, self.engine = text, format, settings, name, engine
        self.lines = Lines(text)
        self.passages = [passage for passage in passages_in(text, format, name) if passage.text.strip()]
        if is_translation(name):
            self.passages = [passage for passage in self.passages if shows_english(passage.text)]

    def findings(self) -> list[Finding]:
        workers = None if len(self.text) > _THREADS_ABOVE else 1
        judged = zip(self.passages, map_in_order(self._flagged, self.passages, workers), strict=True)
        return [
            finding
            for passage, flagged in judged
            for finding in findings_of(passage, flagged, self.settings, self.engine)
        ]

    def fixes(self, passage: Passage) -> tuple[tuple[Edit, ...], int]:
        """Every suggestion for a passage as edits to it, and how many sentences they mend."""
        flagged = self._flagged(passage) if passage.editable else ()
        mends = [(each, _mended(passage, each, self.settings, self.engine, None)) for each in flagged]
        edits = in_passage(passage.text, mends)
        return edits, sum(bool(own) for _, own in mends) if edits else 0

    def is_off(self, passage: Passage, start: int, end: int) -> bool:
        return self.lines.is_off(passage.places[start], passage.places[end - 1])

    def _flagged(self, passage: Passage) -> list[Flagged]:
        found = judge(passage.text, passage.voice, self.settings)
        return [each for each in found if not self.is_off(passage, each.start, each.end)]


def findings_of(
    passage: Passage,
    flagged: list[Flagged],
    settings: Settings,
    engine: str | None,
    prompt: str | None = None,
) -> Iterator[Finding]:
    for each in flagged:
        mend, politeness = partial(_mend, passage, each, settings, engine, prompt), partial(_politeness, each)
        # Each finding repeats its sentence, so one sentence cannot have any number of them.
        by_rule = groupby(sorted(each.breaches, key=attrgetter("rule")), attrgetter("rule"))
        told = [breach for _, same in by_rule for breach in islice(same, _MOST_OF_A_RULE)]
        for breach in sorted(told, key=lambda breach: breach.span or (0, 0)):
            span = breach.span or (0, len(each.sentence))
            start, end = (passage.places[each.start + offset] for offset in span)
            sentence = passage.text[each.start : each.end]
            yield Finding(breach.rule, breach.reason, start, end, sentence, breach.strategy, politeness, mend)


def _politeness(flagged: Flagged) -> float:
    return round(read(flagged.sentence).analysis.politeness, DIGITS)


def _mended(
    passage: Passage, flagged: Flagged, settings: Settings, engine: str | None, prompt: str | None
) -> tuple[Edit, ...]:
    return mended(flagged.sentence, flagged.breaches, passage.voice, settings, engine, prompt)


def _mend(
    passage: Passage, flagged: Flagged, settings: Settings, engine: str | None, prompt: str | None
) -> Mend:
    own = _mended(passage, flagged, settings, engine, prompt)
    if edits := in_passage(passage.text, [(flagged, own)]):
        return Mend(apply_edits(passage.text[flagged.start : flagged.end], own), passage.file_edits(edits))
    return Mend()
