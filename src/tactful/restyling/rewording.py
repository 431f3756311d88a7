"""The engine `reword`: the reworder makes whole sentences of what rules cannot be trusted to mend."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from tactful.english.inflection import stem
from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice
from tactful.models.judge import default_judge
from tactful.models.reworder import default_reworder
from tactful.restyling.checks import fault_in_restyle
from tactful.restyling.courtesy import is_small_talk
from tactful.restyling.engine import DOUBTFUL, Attempt, Task
from tactful.restyling.enriched import completed, courteous, punctuated, spelled_out
from tactful.restyling.free_text.likeness import is_respelling
from tactful.restyling.free_text.persons import changes_person
from tactful.restyling.free_text.words import words_of
from tactful.restyling.key_words import is_key
from tactful.restyling.rules import restyle_by_rules
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.slots import Slotted
from tactful.text.edits import Edit, rewording_edits, shifted

_AIM, _REASON = "full", "Makes a whole sentence"
_FLUENT = 4.55
_MOST_JUDGED = 4
_MOST_CHANGED, _MOST_BROKEN = 0.2, 0.2


def restyle_by_rewording(task: Task) -> Attempt:
    if task.direction == "minimal":
        return restyle_by_rules(task)
    text, chance = spelled_out(task.source), task.random()
    source, edits, is_sound = text.current, list[Edit](), True
    for sentence in source.message.sentences:
        alone = source.alone(sentence)
        if sentence.listed or not alone.tokens or is_small_talk(alone) or source.is_hostile(sentence):
            continue
        old, whole = alone.message.text, completed(Candidate.of(alone), chance)
        by_rule = punctuated(whole)
        is_one_word = sum(token.is_word for token in alone.tokens) < 2  # Such as an answer to the bot.
        if not whole.edits and (is_one_word or by_rule.analysis.scores["fluency"] >= _FLUENT):
            continue
        wording = _reworded(old, source.keep)
        is_sound &= bool(wording) or _is_sound(old, by_rule.text)
        edits += shifted(rewording_edits(old, wording or by_rule.text, _REASON), sentence.start)
    text = courteous(punctuated(text.edited(edits) or text), task, chance)
    return Attempt(text.edits, () if is_sound else (Notice(DOUBTFUL, "The English may not be correct."),))


@lru_cache(maxsize=64)  # Copies differ only in their courtesies.
def _reworded(text: str, keep: tuple[str, ...]) -> str | None:
    faithful = islice(_faithful(Source(Analysis.of(text), keep)), _MOST_JUDGED)
    return next((wording for wording in faithful if _is_sound(text, wording)), None)


def _faithful(alone: Source) -> Iterator[str]:
    """The reworder's wordings that pass every check but the judge's, the likeliest first."""
    slotted = Slotted.of(alone.message)
    for wording in default_reworder().reword(slotted.text, _AIM, [None]):
        if filled := slotted.filled(wording.text):
            proposal = Proposal(alone, rewording_edits(alone.message.text, filled, _REASON))
            if not (_loses_the_point(proposal) or fault_in_restyle(proposal)):
                yield filled


def _loses_the_point(proposal: Proposal) -> bool:
    """A small model drops the words that it does not know, and those name the product."""
    before, after = proposal.before, proposal.after
    new = [token.norm for token in after.tokens]
    keys = (token.norm for n, token in enumerate(before.tokens) if token.is_word and is_key(before, n))
    lost = (
        key for key in keys if not any(stem(key) == stem(word) or is_respelling(key, word) for word in new)
    )
    return any(lost) or changes_person(words_of(before.analysis, True), words_of(after.analysis, False))


def _is_sound(text: str, wording: str) -> bool:
    verdict = default_judge().verdict(" ".join(text.split()), " ".join(wording.split()), _AIM)
    return verdict.changed <= _MOST_CHANGED and verdict.broken <= _MOST_BROKEN
