"""What free text must pass besides the checks on our own edits, which cannot invent or answer.

A model may change grammar and courtesy. Other words it may add or drop only where the built-in engine does.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from tactful._lazy import lazy
from tactful.english.meaning import BINDING, FIRM, LIGHT_WORDS, LOOSE
from tactful.english.patterns import ASKING_COURTESY, OFFER
from tactful.english.words import AUXILIARIES, QUESTION_WORDS
from tactful.measure.analysis import Analysis
from tactful.restyling.free_text.likeness import is_respelling
from tactful.restyling.free_text.persons import changes_person
from tactful.restyling.free_text.words import STRAIGHT, Word, words_of
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.text.edits import diff_edits

Job = Literal["minimal", "enriched"]


@dataclass(frozen=True)
class Original:
    """A message, and the built-in engine's version of it as a guide to what may change."""

    source: Source
    guide: Analysis
    job: Job
    spared: frozenset[str] = frozenset()  # Further words that may be dropped.

    @lazy
    def words(self) -> list[Word]:
        return words_of(self.source.analysis, is_original=True)

    @lazy
    def guide_words(self) -> list[Word]:
        return self._aligned(words_of(self.guide, is_original=False))

    def fault_in(self, candidate: Analysis) -> str | None:
        """What is wrong with the candidate, or None."""
        new = self._aligned(words_of(candidate, is_original=False))
        return next(self._faults(candidate, new), None)

    def _faults(self, candidate: Analysis, new: list[Word]) -> Iterator[str]:
        old, text = self.words, candidate.message.text
        known = Counter(w.stem for w in old) | Counter(w.stem for w in self.guide_words)
        added = Counter(w.stem for w in new if w.is_content and w.norm not in LIGHT_WORDS) - known
        if added:
            yield f"it adds {_listed(new, added)}, which the message does not say"
        if lost := self._lost(new):
            yield f"it leaves out {_listed(old, lost)}"
        if _offers(new) > max(_offers(old), _offers(self.guide_words)):
            yield "it adds an offer or a promise"
        if changes_person(old, new):
            yield "it changes who is meant"
        if self._answers(candidate, new):
            yield "it turns a question or a request into a statement, or the other way round"
        if not _keeps_bindings(old, new):
            yield "it moves words in a way that may change the meaning"
        loosened = {w.norm for w in new} & LOOSE - {w.norm for w in (*old, *self.guide_words)}
        if loosened and any(w.norm in FIRM and w.is_content for w in old):
            yield "it weakens a deadline or a prohibition"
        own = self.source.message.text
        symbols = re.sub("[A-Za-z ,.?!;:'-]", "", text.translate(STRAIGHT))
        if set(symbols) - set((own + self.guide.message.text).translate(STRAIGHT)):
            yield "it adds symbols or markup"
        if text.count("\n") != own.count("\n") and text.count("\n") != self.guide.message.text.count("\n"):
            yield "it changes the line breaks"
        if len(text) > 2 * len(own) + 120:
            yield "it is far longer than the message"

    def _aligned(self, new: list[Word]) -> list[Word]:
        """A restyling may mend or shorten a word, which is then taken for the word that it replaces."""
        old_stems, new_stems = {w.stem for w in self.words}, {w.stem for w in new}
        gone = {w.norm: w for w in self.words if w.stem not in new_stems and w.token.is_word}.values()
        for index, word in enumerate(new):
            if word.stem not in old_stems and word.token.is_word:
                same = next((old for old in gone if is_respelling(old.norm, word.norm)), None)
                new[index] = word if same is None else replace(same, token=word.token)
        return new

    def _lost(self, new: list[Word]) -> Counter[str]:
        have, guided = Counter(w.stem for w in new), Counter(w.stem for w in self.guide_words)
        wanted = Counter(w.stem for w in self.words if w.is_content and w.norm not in self.spared)
        lost = (wanted & guided) - have
        # Where the guide has other words in a word's place, one or the other must be there.
        growth = 0
        for edit in diff_edits(self.source.message.text, self.guide.message.text, ""):
            start = edit.start + growth
            growth += len(edit.replacement) - (edit.end - edit.start)
            theirs = _content_in(self.guide_words, start, edit.end + growth) - wanted.keys()
            if theirs - have.keys():
                lost.update(_content_in(self.words, edit.start, edit.end) & (wanted - guided - have).keys())
        return lost

    def _answers(self, candidate: Analysis, new: list[Word]) -> bool:
        asked, asks = _asks(self.source.analysis, self.words), _asks(candidate, new)
        if self.job == "minimal":
            # A terse question loses its mark, but "is it open" is still not "it is open".
            first = self.words[0].norm if self.words else ""
            return not asks and first in AUXILIARIES and first in (w.norm for w in new[1:])
        may_ask = self.job == "enriched" or "?" in self.guide.message.text
        return not asks if asked else "?" in candidate.message.text and not may_ask


def _content_in(words: Sequence[Word], start: int, end: int) -> set[str]:
    return {word.stem for word in words if word.is_content and start <= word.token.start < end}


def _listed(words: Sequence[Word], stems: Counter[str]) -> str:
    found = dict.fromkeys(word.token.text[:30] for word in words if word.stem in stems)
    return ", ".join(map(repr, list(found)[:3]))


def _offers(words: Sequence[Word]) -> int:
    return len(OFFER.findall(" ".join("_" if word.is_courtesy else word.norm for word in words)))


def _asks(analysis: Analysis, words: Sequence[Word]) -> bool:
    if any("?" in token.text for token in analysis.message.tokens if token.is_punctuation):
        return True
    line = " ".join(word.norm for word in words if word.is_courtesy)
    return bool(
        (words and words[0].norm in QUESTION_WORDS)
        or re.search(ASKING_COURTESY, line)
        or find_requests(Source(analysis))
    )


def _keeps_bindings(old: Sequence[Word], new: Sequence[Word]) -> bool:
    """Words may move, but "not", "from" and their like must stay with the word that they govern."""
    shared = {word.stem for word in old if word.is_content} & {word.stem for word in new}
    before, after = (set(pairwise(w.stem for w in words if w.stem in shared)) for words in (old, new))
    binding = {word.stem for word in old if word.norm in BINDING or word.stem == "not"}
    return all(pair in after for pair in before if pair[0] in binding)
