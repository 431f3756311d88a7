"""A message about to be edited: what may be touched, and the habits that new words should follow."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tactful._lazy import lazy
from tactful.english import words
from tactful.english.times import CALENDAR
from tactful.measure.analysis import Analysis
from tactful.measure.stings import DOUBTED_ABOVE, MILD, Sting
from tactful.models.encoder import Encoding, Reading
from tactful.strategies.catalogue import strategies_with
from tactful.strategies.markers import Finding
from tactful.strategies.view import View
from tactful.text.message import Message
from tactful.text.sentences import Sentence
from tactful.text.tokens import INVISIBLE, PROTECTED, Token

_TENSE_ABOVE = 0.2
_STATES = words.AUXILIARIES | {"need", "owe"}
_BOUNDARY_ABOVE, _DOUBTFUL_STING = 0.5, 0.35
_DOUBTED, _SURE = 0.4, 0.9
_SHORTEST_ORDER = 3  # Tokens. Fewer say too little to be read alone.


@dataclass(frozen=True)
class Change:
    """Replace tokens `first` to `stop` with `text`. An empty range inserts."""

    first: int
    stop: int
    text: str
    reason: str
    after: bool = False  # An insertion belongs with the token before it, not the one after.
    exact: bool = False  # Keep its capitals even in a message that has none.


@dataclass(frozen=True)
class Source:
    analysis: Analysis
    keep: tuple[str, ...] = ()

    @property
    def message(self) -> Message:
        return self.analysis.message

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.analysis.message.tokens

    @lazy
    def view(self) -> View:
        return View(self.message)

    @lazy
    def is_lower_case(self) -> bool:
        """A full sentence that opens with a placeholder or a handle had no place for a capital."""
        if not all(token.text.islower() for token in self.tokens if token.is_word):
            return False
        return any(
            self.tokens[sentence.first].is_word or not self.tokens[sentence.stop - 1].is_terminal
            for sentence in self.message.sentences
        )

    @lazy
    def spaces_punctuation(self) -> bool:
        """Whether the writer puts a space before every mark, as tokenised text does."""
        marks = [n for n, token in enumerate(self.tokens) if n and token.text in (".", ",", "?", "!")]
        return bool(marks) and all(self.gap(n) for n in marks)

    def tag(self, index: int) -> str:
        return self.analysis.encoding.tags[index] if index < len(self.tokens) else ""

    def act(self, index: int, name: str) -> float:
        encoding, place = self._reread.get(index) or (self.analysis.encoding, index)
        return encoding.act(place, name)

    def directs(self, index: int) -> float:
        """The chance that a word tells the reader to do something."""
        return self.act(index, "request") + self.act(index, "advice")

    def gap(self, index: int) -> str:
        """What stands between a token and the one before it."""
        start = self.tokens[index - 1].end if index else 0
        return self.message.text[start : self.tokens[index].start if index < len(self.tokens) else None]

    def sentence_of(self, index: int) -> Sentence:
        return self.message.sentence_of(index)

    def alone(self, sentence: Sentence) -> "Source":
        """A sentence as a message of its own. Each is read once."""
        if sentence not in self._alone:
            self._alone[sentence] = Source(
                Analysis.of(self.message.text[sentence.start : sentence.end]), self.keep
            )
        return self._alone[sentence]

    def strategies_in(self, sentence: Sentence) -> set[str]:
        return self._strategies_by_sentence.get(sentence.first, set())

    def reading_of(self, sentence: Sentence) -> Reading:
        return self.analysis.encoding.sentences[self._numbers[sentence.first]]

    def stings_in(self, sentence: Sentence) -> tuple[Sting, ...]:
        """Less those that lie in a kept term: a "Damn Good Latte" is no swearing."""
        stings = self.analysis.stings[self._numbers[sentence.first]]
        if not (stings and self.kept):
            return stings
        free = [self.tokens[n] for n in sentence.indices if n not in self.kept and self.tokens[n].is_word]
        return tuple(sting for sting in stings if any(sting.start <= t.start < sting.end for t in free))

    @lazy
    def stings(self) -> bool:
        return any(map(self.stings_in, self.message.sentences))

    @lazy
    def is_tense(self) -> bool:
        """Whether a sentence may hold a dig. A cushion or a thanks would then sharpen it."""
        readings = self.analysis.encoding.sentences
        return any(each.trait("sting") > _TENSE_ABOVE and each.sting not in MILD for each in readings)

    def may_sting(self, sentence: Sentence) -> bool:
        """Whether it is harsh enough to be reworded, though maybe not surely enough to be marked."""
        reading = self.reading_of(sentence)
        return reading.trait("sting") > DOUBTED_ABOVE and reading.sting not in MILD

    def tells_a_deed(self, index: int) -> bool:
        """Whether a clause says what the reader did, as "you ate mine" does."""
        verb = self.message.norm(index + 1, self.sentence_of(index))
        is_past = self.tag(index + 1) in ("finite", "participle") and verb not in _STATES
        return self.tokens[index].norm == "you" and is_past and verb not in words.VERBS

    def is_boundary(self, sentence: Sentence) -> bool:
        """Whether it is a safety instruction or a personal boundary, which keeps its force at every level."""
        return self.reading_of(sentence).trait("boundary") > _BOUNDARY_ABOVE

    def is_hostile(self, sentence: Sentence) -> bool:
        """Whether it stings in a way that no courtesy mends. An insulting order can pass for impatience."""
        stings = self.stings_in(sentence)
        if not stings:
            return False
        is_abusive = not self.strategies_in(sentence).isdisjoint(strategies_with("abusive"))
        return is_abusive or not all(sting.is_mild for sting in stings) or self._stings_with_please(sentence)

    def _stings_with_please(self, sentence: Sentence) -> bool:
        orders = (found.first for found in self.analysis.findings if found.strategy == "Command")
        first = next((n for n in orders if sentence.first <= n < sentence.stop), None)
        if first is None:
            return False
        # A "please" also fools the encoder a little, so a doubt counts.
        pleading = self.reworded(sentence, first, first, "please ").analysis.encoding.sentences
        return any(reading.trait("sting") > _DOUBTFUL_STING for reading in pleading)

    def reworded(self, sentence: Sentence, first: int, stop: int, opening: str = "") -> "Source":
        """A sentence alone, with another opening in place of tokens `first` to `stop`. Each is read once."""
        key = sentence, first, stop, opening
        if key not in self._reworded:
            text = self.message.text
            lead, rest = (
                text[sentence.start : self.tokens[first].start],
                text[self.tokens[stop].start : sentence.end],
            )
            clause = opening + rest[0].lower() + rest[1:]
            if self.tokens[first].text[0].isupper():
                clause = clause[0].upper() + clause[1:]
            self._reworded[key] = Source(Analysis.of(lead + clause), self.keep)
        return self._reworded[key]

    def resists_courtesy(self, sentence: Sentence) -> bool:
        return self.is_hostile(sentence) or self.is_boundary(sentence)

    def has_own_line(self, sentence: Sentence) -> bool:
        before = sentence.first == 0 or "\n" in self.gap(sentence.first)
        return before and (sentence.stop == len(self.tokens) or "\n" in self.gap(sentence.stop))

    def is_name(self, index: int) -> bool:
        token = self.tokens[index]
        if not token.is_word or not token.text[0].isupper() or token.norm in words.FUNCTION_WORDS:
            return False
        return token.norm in CALENDAR or self.tag(index) in ("name", "acronym")

    def allows(self, change: Change) -> bool:
        """Whether a change spares protected text, numbers, kept terms, line ends and markup."""
        if change.first == change.stop:
            return not {change.first - 1, change.first} <= self.kept
        indices = range(change.first, change.stop)
        if any(
            n in self.kept or self.tokens[n].norm == PROTECTED or self.tokens[n].kind == "number"
            for n in indices
        ):
            return False
        if any(self.gap(n).strip(" \t\u00a0") for n in indices[1:]) or self._is_inner_mark(change.stop - 1):
            return False
        # Cutting all that stands between two marks would leave `****` behind.
        marked = self.gap(change.first).rpartition("\n")[2][-1:].strip() and self.gap(change.stop)[:1].strip()
        return bool(change.text) or not marked

    def _is_inner_mark(self, index: int) -> bool:
        """A mark that touches a small letter or a digit is part of a name, as in "Fig.3" or "vue.app"."""
        token = self.tokens[index]
        following = self.message.text[token.end : token.end + 1]
        return token.text in (".", "!", "?") and (following.islower() or following.isdigit())

    @lazy
    def kept(self) -> frozenset[int]:
        """Tokens that overlap a term the user asked to keep."""
        ends, starts = [token.end for token in self.tokens], [token.start for token in self.tokens]
        spans = (match.span() for term in self.keep for match in find_term(term, self.message.text))
        return frozenset(
            n for start, end in spans for n in range(bisect_right(ends, start), bisect_left(starts, end))
        )

    @lazy
    def findings_outside_terms(self) -> list[Finding]:
        """A "Damn Good Latte" is no swearing, once its name is a kept term."""
        return [found for found in self.analysis.findings if not self.kept.issuperset(found.indices)]

    @lazy
    def command_verbs(self) -> frozenset[int]:
        """The verbs that the word rules take for commands."""
        return frozenset(found.stop - 1 for found in self.analysis.findings if found.strategy == "Command")

    @lazy
    def lasting_markers(self) -> frozenset[int]:
        """Where the markers start that cannot be cut, as the "please" of "Please find attached" cannot."""
        return frozenset(found.first for found in self.analysis.findings if not found.removal)

    @lazy
    def _numbers(self) -> dict[int, int]:
        return {sentence.first: number for number, sentence in enumerate(self.message.sentences)}

    @lazy
    def _alone(self) -> dict[Sentence, "Source"]:
        return {}

    @lazy
    def _reworded(self) -> dict[tuple[Sentence, int, int, str], "Source"]:
        return {}

    @lazy
    def _reread(self) -> dict[int, tuple[Encoding, int]]:
        """The encoder can miss a plain order before a long tail, so a doubted one is read without it."""
        readings = {}
        for verb in self.command_verbs:
            sentence = self.sentence_of(verb)
            stop = next((n for n in range(verb, sentence.stop) if self.tokens[n].text == ","), sentence.stop)
            is_part = stop - verb >= _SHORTEST_ORDER and stop < sentence.stop
            if is_part and _directs(self.analysis.encoding, verb) < _DOUBTED:
                alone = Analysis.of(self.message.text[sentence.start : self.tokens[stop - 1].end])
                place = verb - sentence.first
                if (
                    len(alone.message.tokens) == stop - sentence.first
                    and _directs(alone.encoding, place) > _SURE
                ):
                    readings[verb] = alone.encoding, place
        return readings

    @lazy
    def _strategies_by_sentence(self) -> dict[int, set[str]]:
        grouped = defaultdict(set)
        for finding in self.findings_outside_terms:
            grouped[self.sentence_of(finding.first).first].add(finding.strategy)
        return grouped


def _directs(encoding: Encoding, index: int) -> float:
    return encoding.act(index, "request") + encoding.act(index, "advice")


def find_term(term: str, text: str) -> Iterator[re.Match[str]]:
    pattern = r"\s+".join(map(_as_typed, term.split()))
    # The size S is not in "it's".
    return re.finditer(rf"(?<!\w)(?<!\w['’](?=\w\w?\b)){pattern}(?!\w)", text, re.IGNORECASE)


@lru_cache(maxsize=4096)
def _as_typed(word: str) -> str:
    """Any keyboard's apostrophe, hyphen or accent will do, and a soft hyphen may stand anywhere."""
    letters = []
    for letter in unicodedata.normalize("NFC", word):
        alike = next((marks for marks in ("'’‘ʼ´", "-‐‑–", '"“”') if letter in marks), None)
        forms = alike or dict.fromkeys((letter, unicodedata.normalize("NFD", letter)))
        letters.append(f"(?:{'|'.join(map(re.escape, forms))})")
    return f"[{INVISIBLE}]*".join(letters)
