"""The minimal style: no courtesies, few small words, no capitals, and a real typist's shorthand and slips."""

import random
from collections.abc import Iterator
from itertools import groupby

from tactful.english import words
from tactful.english.terse import COUNTS, SPARE_WORDS
from tactful.english.verbs import DO
from tactful.english.words import AND_OR
from tactful.models.encoder import default_encoder
from tactful.restyling import key_words as key
from tactful.restyling.habits import habits
from tactful.restyling.padding import padding_in
from tactful.restyling.small_words import terse_form
from tactful.restyling.spelling import is_listed, singular
from tactful.restyling.wording import WORDING
from tactful.rewriting.editing.formality import read_swaps, swapped
from tactful.rewriting.editing.source import Change, Source
from tactful.text.edits import Edit
from tactful.text.sentences import Sentence

_SPACES = " \t\u00a0"
_LOSES_PLURAL = 0.7


def minimal_edits(source: Source, steps: int, chance: random.Random, drops_words: bool = True) -> list[Edit]:
    typist = _Typist(source, steps, chance)
    if drops_words:
        typist.drop_words()
    typist.type_hastily()
    typist.drop_punctuation()
    return list(typist.edits())


class _Typist:
    """Holds what becomes of each token, and why."""

    def __init__(self, source: Source, steps: int, chance: random.Random) -> None:
        self.source, self.tokens, self.steps, self.chance = source, source.tokens, steps, chance
        self.typed = [token.text for token in self.tokens]
        self.reasons = [""] * len(self.tokens)

    def drop_words(self) -> None:
        source = self.source
        for change in padding_in(source, self.steps):
            self._make(change)
        keys = sum(key.is_key(source, n) for n, text in enumerate(self.typed) if text)
        if not keys:
            # "Thank you" and "how are you" are all small words, and need them.
            self.typed, self.reasons = [token.text for token in self.tokens], [""] * len(self.tokens)
        for change in swapped(source, read_swaps(WORDING)["plainer"]):
            self._make(change)
        for index, token in enumerate(self.tokens if keys else ()):
            if not token.is_word or key.is_within_name(source, index):
                continue
            if (form := terse_form(source, index, self.steps, keys, self.chance)) is not None:
                self._make(Change(index, index + 1, form, "Drops a small word"))
            elif token.norm == "options" and self.steps > 1:
                self._drop_options(index)
            elif self._is_uncounted(index) and self.chance.random() < _LOSES_PLURAL:
                self._make(Change(index, index + 1, singular(token.norm), "Drops an ending"))

    def type_hastily(self) -> None:
        known, chance = habits(), self.chance
        plain = [n for n, text in enumerate(self.typed) if text and not key.is_fixed(self.source, n)]
        for index in (n for n in plain if self.tokens[n].is_word):
            self._set(index, self.typed[index].lower(), "Drops a capital")
            word = self.typed[index].replace("’", "'")
            bare = word.replace("'", "")
            if (
                not self.source.is_name(index)
                and (short := known.shortened(word, chance, self.steps)) != word
            ):
                self._set(index, short, "Uses shorthand")
            elif bare in words.NEGATIONS and chance.random() < known.no_apostrophe * self.steps:
                self._set(index, bare, "Drops an apostrophe")
        # A message has as many typos as real ones do, but they spare its key words.
        long = [n for n in plain if len(self.typed[n]) > 3 and self.typed[n].isalpha()]
        spare = [n for n in long if not key.is_key(self.source, n) and self.typed[n] in SPARE_WORDS]
        for index in spare:
            if chance.random() < min(0.25, known.typo * self.steps * len(long) / len(spare)):
                slip = known.mistyped(self.typed[index], chance)
                if not (default_encoder().knows(slip) or words.is_negation(slip)):
                    self._set(index, slip, "Makes a typo")

    def drop_punctuation(self) -> None:
        spoken = [n for n, text in enumerate(self.typed) if text and not self.tokens[n].is_punctuation]
        for sentence in self.source.message.sentences:
            said = [n for n in sentence.indices if self.typed[n] and not self.tokens[n].is_punctuation]
            for index in sentence.indices:
                token = self.tokens[index]
                inside = bool(said) and said[0] < index < said[-1]
                if token.text in (",", ";") or (token.text in ("-", "--", ":") and not inside):
                    if not (inside and self._parts_sense(index)) and (said or token.text == ","):
                        self._make(Change(index, index + 1, "", "Drops punctuation"))
                elif token.is_terminal and spoken:
                    mark = self._final_mark(index, said, is_last=index > spoken[-1])
                    self._make(Change(index, index + 1, mark, "Drops punctuation"))
            # "No I need it" must not become "no need it".
            first = sentence.first
            if self.typed[first] == "no" and len(said) > 1 and self._is_dropped_word(first + 1):
                self._set(first, "no,", "Keeps the no apart")
            if said and self._lost_its_asking(sentence, said[-1]):
                self._set(said[-1], f"{self.typed[said[-1]]}?", "Keeps it a question")

    def edits(self) -> Iterator[Edit]:
        end = 0
        for is_cut, group in groupby(range(len(self.tokens)), key=self._cut_run):
            run = list(group)
            found = [self._cut(run[0], run[-1] + 1)] if is_cut else map(self._retyped, run)
            for edit in filter(None, found):
                yield Edit(max(end, edit.start), edit.end, edit.replacement, edit.reason)
                end = edit.end

    def _make(self, change: Change) -> None:
        indices = range(change.first, change.stop)
        is_free = not any(self.reasons[n] or key.is_fixed(self.source, n) for n in indices)
        if is_free and self.source.allows(change):
            for index in indices:
                self._set(index, change.text if index == change.first else "", change.reason)

    def _set(self, index: int, text: str, reason: str) -> None:
        if text != self.typed[index]:
            self.typed[index], self.reasons[index] = text, self.reasons[index] or reason

    def _drop_options(self, index: int) -> None:
        """ "Flight and hotel options" are flights and hotels."""
        joined = index > 2 and self.tokens[index - 2].norm in AND_OR
        nouns = [index - 1, *[index - 3] * joined] if index else []
        plurals = {n: f"{self.tokens[n].norm}s" for n in nouns if self.source.tag(n) == "noun"}
        if nouns and len(plurals) == len(nouns) and all(map(is_listed, plurals.values())):
            for noun, plural in (*plurals.items(), (index, "")):
                self._make(Change(noun, noun + 1, plural, "Says it in fewer words"))

    def _is_uncounted(self, index: int) -> bool:
        """A plural with no number before it."""
        source, before = self.source, range(max(0, index - 3), index)
        is_counted = any(source.tag(n) == "number" or self.tokens[n].norm in COUNTS for n in before)
        return source.tag(index) == "noun" and self.tokens[index].norm.endswith("s") and not is_counted

    def _lost_its_asking(self, sentence: Sentence, last: int) -> bool:
        """Without its first word, and with no mark, "is it open" would be a statement."""
        first = sentence.first
        is_gone = self.tokens[first].norm in words.BE | DO and not self.typed[first]
        is_open = last == sentence.stop - 1 and self.tokens[last].is_word and last not in self.source.kept
        return is_gone and is_open and self.source.directs(first) < 0.5 and self.tokens[first].norm != "am"

    def _is_dropped_word(self, index: int) -> bool:
        return self.tokens[index].is_word and not self.typed[index]

    def _parts_sense(self, comma: int) -> bool:
        """ "No, cancel it" is not "no cancel it", and "1, 2" is not "1 2"."""
        before = self.tokens[comma - 1]
        return words.is_negation(before.norm) or (before.kind == self.tokens[comma + 1].kind != "word")

    def _final_mark(self, index: int, said: list[int], is_last: bool) -> str:
        mark = "?" if "?" in self.tokens[index].text else "."
        if not said or index < said[0]:
            return ""
        if not is_last:
            # In lower case, "late.where" would be taken for a file name.
            return mark + " " * (self.tokens[index + 1].is_word and not self.source.gap(index + 1))
        is_plain_question = self.tokens[said[0]].norm.removesuffix("'s") in words.QUESTION_WORDS
        forgets = self.chance.random() < habits().no_question_mark * self.steps
        return "" if mark == "." or (is_plain_question and forgets) else mark

    def _cut_run(self, index: int) -> tuple[int, ...]:
        """Empty for a token that stays. Cuts with a line end or markup between them are separate."""
        if self.typed[index]:
            return ()
        if not index or self.typed[index - 1] or self.source.gap(index).strip(_SPACES):
            self._run = index
        return (self._run,)

    def _retyped(self, index: int) -> Edit | None:
        token, text = self.tokens[index], self.typed[index]
        return Edit(token.start, token.end, text, self.reasons[index]) if text != token.text else None

    def _cut(self, first: int, stop: int) -> Edit:
        """Cut the tokens, and leave one space where the words on either side need it."""
        tokens, before, after = self.tokens, self.source.gap(first), self.source.gap(stop)
        start, end = tokens[first].start, tokens[stop - 1].end
        lead, trail = len(before) - len(before.rstrip(_SPACES)), len(after) - len(after.lstrip(_SPACES))
        opens_line = before.rstrip(_SPACES)[-1:] in ("\r", "\n") or not (first or before.strip())
        ends_line = after[trail : trail + 1] in ("\r", "\n") or not (stop < len(tokens) or after.strip())
        reason = "; ".join(dict.fromkeys(self.reasons[first:stop]))
        if opens_line and ends_line and stop < len(tokens) and after.isspace():
            return Edit(start, end + len(after), "", reason)
        if opens_line:
            return Edit(start, end + trail, "", reason)
        hangs_left, hangs_right = tokens[first].is_punctuation, tokens[stop - 1].is_punctuation and not after
        if ends_line or not (trail or hangs_right):
            return Edit(start - lead, end, "", reason)
        if lead or not hangs_left:
            return Edit(start, end + trail, "", reason)
        return Edit(start, end, "" if trail or tokens[stop].is_punctuation else " ", reason)
