"""Decides which of a message's small words a terse typist can leave out."""

import random
from dataclasses import dataclass

from tactful.english import words
from tactful.english.nouns import I_WE, MY_OUR, PERSONAL_OBJECTS, YOUR
from tactful.english.questions import PERMISSION_MODALS
from tactful.english.terse import (
    AFTER_A_LIGHT_VERB,
    AFTER_A_PERFECT_HAVE,
    AMOUNTS,
    BARE_NEGATIONS,
    BEFORE_A_PLAIN_GOAL,
    BEFORE_A_WISH,
    BOT,
    DEGREES,
    FILLERS,
    HELPERS,
    IDIOM_NOUNS,
    KEEPS_ABOUT,
    KEEPS_THE_LIGHT_VERB,
    KEEPS_THE_POINTER,
    KEEPS_THE_PRONOUN_AFTER,
    KEEPS_THE_PRONOUN_BEFORE,
    KEEPS_TO,
    LIGHT_VERBS,
    ON_IN,
    OUT_UP,
    POINTERS,
    PRAISE,
    SMALL_PREPOSITIONS,
    TO_INTO,
    TYPIST,
    TYPIST_AS_OBJECT,
)
from tactful.english.times import PERIODS
from tactful.english.verbs import DO, HAVE, PHRASAL_VERBS, WILL_WOULD, WISH_VERBS
from tactful.english.words import AND_BUT, INDEFINITE_ARTICLES
from tactful.rewriting.editing.source import Source

_OBJECTS = ("determiner", "noun", "name", "acronym", "adjective")
_CLAUSE_TAGS = ("pronoun", "finite", "modal", "wh", "adverb", "base")
_ENOUGH = 3  # With this many key words, a message is clear without its pronouns.


def terse_form(source: Source, index: int, steps: int, keys: int, chance: random.Random) -> str | None:
    """What is left of a word: "" for nothing, and None for all of it. `keys` counts the key words."""
    sentence = source.sentence_of(index)
    before, text, after = (source.message.norm(index + step, sentence) for step in (-1, 0, 1))
    is_last = not after or source.tokens[index + 1].is_punctuation
    if text in BARE_NEGATIONS and not is_last and after not in words.SUBJECT_PRONOUNS | words.DETERMINERS:
        return "not"
    if text.endswith("'s") and text[:-2] in words.QUESTION_WORDS:
        return text[:-2]
    word = _Word(source, index, before, text, after, is_last, steps > 1, keys)
    return "" if word.is_spare(chance) else None


@dataclass(frozen=True)
class _Word:
    source: Source
    index: int
    before: str
    text: str
    after: str
    is_last: bool  # In its clause.
    is_curt: bool  # Two steps or more.
    keys: int

    def tag(self, step: int = 0) -> str:
        return self.source.tag(self.index + step)

    def is_spare(self, chance: random.Random) -> bool:
        if self.text in TYPIST | BOT:
            return self._person()
        if self.text in HELPERS:
            return self._helper()
        if self.text in POINTERS:
            return self._pointer()
        if self.text in SMALL_PREPOSITIONS:
            return self._preposition()
        if self.text in LIGHT_VERBS:
            return self._light_verb(chance)
        if self.text in FILLERS:
            return not (self.is_last or words.is_negation(self.before) or self.after in DEGREES)
        if self.text in PERMISSION_MODALS and self.after in I_WE:
            is_open = self.before in words.QUESTION_WORDS
            return is_open or (self.text != "should" and (self.is_curt or self.keys >= _ENOUGH))
        if self.text in AND_BUT:
            joins_clauses = self.tag(1) in _CLAUSE_TAGS or self.before in ("", ",")
            is_sum = self.tag(1) == "number" or words.is_negation(self.after)
            return not is_sum and (joins_clauses or (self.is_curt and self.text == "and"))
        return self.text in PRAISE and self.is_curt and self.keys > _ENOUGH and self.tag(1) == "noun"

    def _person(self) -> bool:
        if self.before in KEEPS_THE_PRONOUN_AFTER or self.after in KEEPS_THE_PRONOUN_BEFORE:
            return False
        if self.text in BOT:
            return self.keys >= _ENOUGH and not self.is_last and self.text not in YOUR
        if self.text in MY_OUR:
            return self.keys > 1 or self.before in words.VERBS  # "My name" needs its owner.
        return self.text not in TYPIST_AS_OBJECT or not (self.keys < 2 or self.is_last)

    def _helper(self) -> bool:
        if self.text in HAVE:
            is_perfect = self.after in AFTER_A_PERFECT_HAVE or "participle" in map(self.tag, (1, 2, 3))
            owns = self.keys >= _ENOUGH and not words.is_negation(self.before) and not self.is_last
            return self.after != "to" and (is_perfect or owns)
        if self.text in DO:
            is_main = self.tag() == "base" and self.after not in words.SUBJECT_PRONOUNS
            return not is_main and self.before != "to"
        if self.text in WILL_WOULD:
            # A statement needs its future: "I will pay" is not "pay".
            asks = self.source.tokens[self.source.sentence_of(self.index).stop - 1].text == "?"
            return asks or self.before in words.QUESTION_WORDS or self.after in words.SUBJECT_PRONOUNS
        return not (self.is_last and self.before in words.SUBJECT_PRONOUNS)

    def _pointer(self) -> bool:
        if self.text == "the":
            return True
        if self.after in PERIODS or self.after in AMOUNTS:
            return False
        if self.text in INDEFINITE_ARTICLES:
            return not self.is_last
        if self.text == "there":
            return (not self.is_last and self.before != "from") or self.before in words.BE
        is_object = self.tag(1) not in ("noun", "adjective")
        return not (is_object and (self.keys < _ENOUGH or self.before in KEEPS_THE_POINTER))

    def _preposition(self) -> bool:
        """One stays if it gives a direction or a place that the other words do not."""
        source, index, text = self.source, self.index, self.text
        if text == "to" and self.tag() == "to":
            return self.before not in KEEPS_TO
        if self.is_last or self.tag(1) == "number" or self.after in IDIOM_NOUNS or self.before in OUT_UP:
            return False
        sentence = source.sentence_of(index)
        earlier, later = (
            {token.norm for token in source.tokens[max(sentence.first, start) : min(sentence.stop, stop)]}
            for start, stop in ((index - 6, index), (index, index + 8))
        )
        if text in ON_IN:
            return self.tag() == "preposition" and PHRASAL_VERBS.isdisjoint(earlier)
        if text == "about":
            return self.before not in KEEPS_ABOUT
        if text in TO_INTO:
            has_origin = "from" in earlier | later or self.tag(-1) in ("name", "acronym", "number")
            is_plain = self.keys >= _ENOUGH and self.after in BEFORE_A_PLAIN_GOAL
            return not has_origin and (self.is_curt or is_plain)
        return self.after not in PERSONAL_OBJECTS and (text != "with" or self.tag(1) != "name")

    def _light_verb(self, chance: random.Random) -> bool:
        has_object = self.tag(1) in _OBJECTS or self.after in AFTER_A_LIGHT_VERB
        is_verb = self.tag() != "noun" and has_object and self.after not in KEEPS_THE_LIGHT_VERB
        if not is_verb or self.is_last or self.keys < 2 or words.is_negation(self.before):
            return False
        # "Do I need a visa?" asks about the need itself.
        earlier = {token.norm for token in self.source.tokens[max(0, self.index - 2) : self.index]}
        if self.text in WISH_VERBS and not earlier.isdisjoint(words.AUXILIARIES):
            return False
        if self.is_curt:
            return True
        leads_on = self.after == "to" and self.tag(2) == "base" and self.text != "tried"
        is_wish = self.text in WISH_VERBS and self.before in BEFORE_A_WISH
        return (leads_on or is_wish) and chance.random() < 0.8
