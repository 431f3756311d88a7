"""The engine `reword`: rules, and the reworder for whatever they leave broken or long."""

from collections.abc import Iterator
from itertools import islice, pairwise

from tactful.english.verbs import WANTING
from tactful.english.words import AUXILIARIES, SUBJECT_PRONOUNS
from tactful.measure.notices import Notice
from tactful.models.judge import default_judge
from tactful.models.reworder import default_reworder
from tactful.restyling.checks import fault_in_restyle
from tactful.restyling.courtesy import is_small_talk
from tactful.restyling.engine import DOUBTFUL, Attempt, Task
from tactful.restyling.enriched import completed, courteous, punctuated, spelled_out
from tactful.restyling.free_text.checks import Original
from tactful.restyling.terse import tersely
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.slots import Slotted
from tactful.text.edits import Edit, rewording_edits, shifted

_AIM, _REASON = "full", "Makes a whole sentence"
_MOST_JUDGED = 4
# Chosen by reading variants of the development sets that docs/research/intents.md names.
_LONGEST_FRAGMENT, _FLUENT = 8, 4.55
_LIKELY_ERROR, _SURE_ERROR = 0.5, 0.8
_MOST_DOUBT, _MOST_DOUBT_OF_A_RULE = 0.2, 0.5


def restyle_by_rewording(task: Task) -> Attempt:
    if task.direction == "minimal":
        return tersely(task)
    text, chance = spelled_out(task.source), task.random()
    source, edits, is_sound = text.current, list[Edit](), True
    for sentence in source.message.sentences:
        alone = source.alone(sentence)
        if sentence.listed or not alone.tokens or is_small_talk(alone) or source.is_hostile(sentence):
            continue
        old, whole = alone.message.text, completed(Candidate.of(alone), chance)
        by_rule = punctuated(whole).current
        new = by_rule.message.text
        is_done = _doubt(old, new) <= _MOST_DOUBT_OF_A_RULE if whole.edits else not _needs_mending(by_rule)
        if not is_done:
            faithful = islice(_faithful_wordings(alone, by_rule), _MOST_JUDGED)
            wording = next((each for each in faithful if _doubt(old, each) <= _MOST_DOUBT), None)
            is_sound &= bool(wording) or _doubt(old, new) <= _MOST_DOUBT
            edits += shifted(rewording_edits(old, wording or new, _REASON), sentence.start)
        else:
            edits += shifted(whole.edits, sentence.start)
    text = courteous(punctuated(text.edited(edits) or text), task, chance)
    is_sound &= _chance_of_error(text.current) < _SURE_ERROR
    return Attempt(text.edits, () if is_sound else (Notice(DOUBTFUL, "The English may not be correct."),))


def _needs_mending(alone: Source) -> bool:
    """The reworder is slow, and can only harm a sound sentence. One word may be an answer to the bot."""
    words = sum(token.is_word for token in alone.tokens)
    is_fragment = words <= _LONGEST_FRAGMENT and alone.analysis.scores["fluency"] < _FLUENT
    # An order is whole as it is, and "how come?" has no topic to make a sentence of.
    is_fragment = is_fragment and not find_requests(alone) and "noun" in alone.analysis.encoding.tags
    return words > 1 and (is_fragment or _chance_of_error(alone) > _LIKELY_ERROR)


def _chance_of_error(source: Source) -> float:
    readings = source.analysis.encoding.sentences
    return max((float(chance) for reading in readings for chance in reading.trouble("error")), default=0.0)


def _faithful_wordings(alone: Source, by_rule: Source) -> Iterator[str]:
    """The reworder's wordings that pass every check but the judge's, the likeliest first."""
    slotted = Slotted.of(alone.message)
    for wording in default_reworder().reword(slotted.text, _AIM, [None]):
        if (filled := slotted.filled(wording.text)) and is_faithful(alone, by_rule, filled):
            yield filled


def is_faithful(alone: Source, by_rule: Source, wording: str) -> bool:
    """Only grammar and courtesy may change. A small model drops strange words, and those name the product."""
    proposal = Proposal(alone, rewording_edits(alone.message.text, wording, _REASON))
    original, after = Original(alone, by_rule.analysis, "enriched", frozenset(WANTING)), proposal.after
    return not (
        _asks_something_else(by_rule, after)
        or original.fault_in(after.analysis)
        or fault_in_restyle(proposal)
    )


def _asks_something_else(before: Source, after: Source) -> bool:
    """ "Do you offer it?" is not "Could you offer it?", nor is "I want it" "Do you want it?"."""
    old, new = ([token.norm for token in source.tokens] for source in (before, after))
    first, second = [*old, ""][:2]
    if new[:1] in (["you"], ["there"]) and new[0] != first:  # "Any discount" asks, and tells nothing.
        return True
    if first == "i":
        return ("you", second) in pairwise(new)
    return first in AUXILIARIES and second in SUBJECT_PRONOUNS and old[:2] != new[:2]


def _doubt(text: str, wording: str) -> float:
    verdict = default_judge().verdict(" ".join(text.split()), " ".join(wording.split()), _AIM)
    return max(verdict.changed, verdict.broken)
