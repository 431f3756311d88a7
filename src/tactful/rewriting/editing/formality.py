"""Moves a message's formality by edits that cannot change what it says."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

from tactful.english import TABLES, words
from tactful.english.clauses import AFTER_A_STRANDED_VERB, BEFORE_A_CLAUSE
from tactful.english.contractions import CAN_CONTRACT, CONTRACTED, IRREGULAR_NEGATIVES, SURE_ENDINGS, TAKE_S
from tactful.english.nouns import AFTER_AN_INVERTED_VERB
from tactful.english.questions import AFTER_A_QUESTION_WORD, ALWAYS_ASKING
from tactful.english.rule import Rule
from tactful.english.times import CALENDAR
from tactful.english.verbs import HAVE, ORDERING_AUXILIARIES, PERFECT_FORMS
from tactful.rewriting.editing.removal import removals
from tactful.rewriting.editing.source import Change, Source
from tactful.strategies.catalogue import strategies_with
from tactful.text.sentences import Sentence

Formality = Literal["formal", "casual"]

_SWAPS = TABLES / "formality.toml"


@dataclass(frozen=True)
class Swap:
    words: dict[str, str]
    rule: Rule
    reason: str
    tags: tuple[str, ...]
    next_tags: tuple[str, ...]


def formality_changes(source: Source, formality: Formality) -> list[Change]:
    if formality == "formal":
        shouted = removals(source, strategies_with("informal"))
        calmed = [replace(change, text=".") if change.text == "!" else change for change in shouted]
        changes = [
            *calmed,
            *swapped(source, read_swaps(_SWAPS)[formality]),
            *_expansions(source),
            *_typography(source),
        ]
    else:
        changes = [*swapped(source, read_swaps(_SWAPS)[formality]), *_contractions(source)]
    taken: set[int] = set()
    kept = []
    for change in filter(source.allows, changes):
        if taken.isdisjoint(range(change.first, change.stop)):
            taken.update(range(change.first, change.stop))
            kept.append(_opening_capital(source, change) if formality == "formal" else change)
    return kept


def formality_reasons(source: Source, formality: Formality | None) -> set[str]:
    """Each change of formality stands alone, however many share one of these reasons."""
    return {change.reason for change in formality_changes(source, formality)} if formality else set()


def _opening_capital(source: Source, change: Change) -> Change:
    opens = not change.after and change.first == source.sentence_of(change.first).first
    return replace(change, text=change.text[:1].upper() + change.text[1:]) if opens else change


def like(source: Source, first: int, stop: int, text: str, reason: str) -> Change:
    """A replacement takes the capital of what it replaces."""
    old = source.tokens[first].text
    opens = first == source.sentence_of(first).first
    keeps_capital = old[0].isupper() and (opens or not old.isupper())
    return Change(first, stop, text[:1].upper() + text[1:] if keeps_capital else text, reason, exact=True)


def swapped(source: Source, swaps: Iterable[Swap]) -> Iterator[Change]:
    for swap in swaps:
        for first, stop in source.view.matches(swap.rule):
            token = source.tokens[first]
            inside = first != source.sentence_of(first).first and source.tokens[first - 1].text not in ",:"
            # "Purchase Order" is a name, and "U" may be a grade.
            is_name = inside and token.text.istitle() and token.norm != "i"
            if is_name or not all(
                not tags or source.tag(n) in tags for n, tags in ((first, swap.tags), (stop, swap.next_tags))
            ):
                continue
            phrase = " ".join(token.norm for token in source.tokens[first:stop])
            if phrase in swap.words:  # Rules see past an emoji in the middle.
                yield like(source, first, stop, swap.words[phrase], swap.reason)


def _expansions(source: Source) -> Iterator[Change]:
    for sentence in source.message.sentences:
        for index in sentence.indices:
            if "'" in source.tokens[index].norm and (full := _expanded(source, sentence, index)):
                yield like(source, index, index + 1, re.sub(r"^i\b", "I", full), "Spells out a contraction")


def _expanded(source: Source, sentence: Sentence, index: int) -> str | None:
    word, following = source.tokens[index].norm, source.message.norm(index + 1, sentence)
    stem, _, ending = word.rpartition("'")
    if word.endswith("n't"):
        before = source.message.norm(index - 1, sentence)
        # "Isn't it?" cannot become "Is not it?".
        asks = "?" in source.tokens[sentence.stop - 1].text or following in AFTER_AN_INVERTED_VERB
        inverted = asks and (before in BEFORE_A_CLAUSE or before in words.QUESTION_WORDS)
        return None if inverted or word == "ain't" else IRREGULAR_NEGATIVES.get(word, f"{stem[:-1]} not")
    verb = index + 1 + (source.tag(index + 1) == "adverb")
    perfect = source.message.norm(verb, sentence) in PERFECT_FORMS
    if ending in SURE_ENDINGS and (stem in words.SUBJECT_PRONOUNS | words.MODALS | TAKE_S):
        return f"{stem} {SURE_ENDINGS[ending]}"
    if ending == "s" and stem in TAKE_S:
        if perfect and source.message.norm(verb, sentence) != "better":
            return f"{stem} has"
        # It may be "has" in "it's changed", and is "does" in "what's it mean".
        is_doubtful = source.tag(verb) in ("participle", "finite") or source.tag(verb + 1) == "base"
        return None if is_doubtful else f"{stem} is"
    if ending == "d" and stem in words.SUBJECT_PRONOUNS:
        return f"{stem} had" if perfect else f"{stem} would" if source.tag(verb) == "base" else None
    return None


def _contractions(source: Source) -> Iterator[Change]:
    tokens, reason = source.tokens, "Uses a contraction"
    negatives = {full: short for short, full in IRREGULAR_NEGATIVES.items()}
    for sentence in source.message.sentences:
        for index in sentence.indices:
            before, word, following, third = (source.message.norm(index + n, sentence) for n in (-1, 0, 1, 2))
            if word == "cannot" and following != "but":
                yield like(source, index, index + 1, "can't", reason)
            elif following == "not" and tokens[index + 1].text.islower() and third != "only":
                short = negatives.get(f"{word} not", f"{word}n't")
                if short in words.AUXILIARIES and (word not in HAVE or source.tag(index + 2) != "to"):
                    yield like(source, index, index + 2, short, reason)
            elif word in CAN_CONTRACT.get(following, "").split() and before in BEFORE_A_CLAUSE:
                # "Yes, I am." and "I have a car" do not contract.
                stranded = not third or tokens[index + 2].is_punctuation or third in AFTER_A_STRANDED_VERB
                possesses = following == "have" and source.tag(index + 2) not in ("participle", "adverb")
                if not (stranded or possesses or (third == "not" and following != "am")):
                    yield Change(
                        index, index + 2, f"{tokens[index].text}'{CONTRACTED[following]}", reason, exact=True
                    )


def _typography(source: Source) -> Iterator[Change]:
    for sentence in source.message.sentences:
        for index in sentence.indices:
            token = source.tokens[index]
            if token.kind == "emoji" and _is_decoration(source, sentence, index):
                yield Change(index, index + 1, "", "Removes an emoticon")
            elif token.is_terminal and len(token.text) > 1 and token.text[0] in "!?":
                yield Change(index, index + 1, "?" if "?" in token.text else ".", "Uses a single mark")
            elif (
                token.is_word and token.text.islower() and _needs_capital(token.norm, index == sentence.first)
            ):
                yield Change(
                    index, index + 1, token.text[0].upper() + token.text[1:], "Adds a capital", exact=True
                )
        yield from _final_mark(source, sentence)


def _needs_capital(word: str, opens_sentence: bool) -> bool:
    return opens_sentence or word in CALENDAR or word.partition("'")[0] == "i"


def _is_decoration(source: Source, sentence: Sentence, index: int) -> bool:
    """In "I ❤ it", and alone, an emoji is the message."""
    inside = (
        sentence.first < index < sentence.stop - 1
        and source.tokens[index - 1].is_word
        and source.tokens[index + 1].is_word
    )
    # So it is in "the results are 🔥".
    is_predicate = source.message.norm(index - 1, sentence) in {*words.BE, "r", "so"}
    return not (inside or is_predicate) or not source.tokens[index].text[0] > "\u2000"


def _final_mark(source: Source, sentence: Sentence) -> Iterator[Change]:
    spoken = [n for n in sentence.indices if source.tokens[n].kind != "emoji"]
    if sentence.stop - 1 not in spoken and not _is_decoration(source, sentence, sentence.stop - 1):
        return
    has_verb = any(source.tag(n) in ("base", "finite", "modal") for n in spoken)
    if len(spoken) < 3 or sentence.listed or not has_verb:
        return
    last = source.tokens[spoken[-1]]
    if (
        last.kind in ("word", "number")
        and not last.text.endswith(".")
        and not source.gap(spoken[-1] + 1)[:1].strip()
    ):
        clauses = [n for n in spoken if n == spoken[0] or source.tokens[n - 1].norm in words.OPENERS | {","}]
        asks = any(_opens_question(source, sentence, n) for n in clauses)
        # What opens like a question, but is not plainly one, is left without a mark.
        if asks or source.tokens[spoken[0]].norm not in words.AUXILIARIES | words.QUESTION_WORDS:
            yield Change(
                spoken[-1] + 1, spoken[-1] + 1, "?" if asks else ".", "Ends the sentence", after=True
            )


def _opens_question(source: Source, sentence: Sentence, index: int) -> bool:
    word, following = source.tokens[index].norm, source.message.norm(index + 1, sentence)
    if word.removesuffix("'s") in words.QUESTION_WORDS:
        return word.endswith("'s") or following in words.AUXILIARIES or following in AFTER_A_QUESTION_WORD
    if word in ALWAYS_ASKING and index == sentence.first:
        return True
    is_subject = following in words.SUBJECT_PRONOUNS or (
        following in words.DETERMINERS and word not in ORDERING_AUXILIARIES
    )
    return (word in words.AUXILIARIES or word == "r") and is_subject and (word, following) != ("do", "it")


@cache
def read_swaps(path: Path) -> dict[str, list[Swap]]:
    """The lists in a file of the same form as formality.toml."""
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    return {
        formality: [
            Swap(
                entry["words"],
                Rule(
                    "|".join(map(re.escape, sorted(entry["words"], key=len, reverse=True))),
                    **entry.get("where", {}),
                ),
                entry["reason"],
                tuple(entry.get("tags", ())),
                tuple(entry.get("next_tags", ())),
            )
            for entry in entries
        ]
        for formality, entries in table.items()
    }
