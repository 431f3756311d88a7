"""The reworder's terse wordings, for a message that rules leave longer than people type to a bot."""

from collections.abc import Iterator
from itertools import islice

from tactful.models.encoder import default_encoder
from tactful.models.judge import default_judge
from tactful.models.reworder import default_reworder
from tactful.restyling.checks import fault_in_restyle
from tactful.restyling.engine import Attempt, Task
from tactful.restyling.rules import restyle_by_rules
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.slots import Slotted
from tactful.text.edits import rewording_edits

_AIM, _REASON = "terse", "Says it as people type to a bot"
_TERSE_ENOUGH = 6  # Words.
_MOST_JUDGED, _MOST_CHANGED = 2, 0.1


def tersely(task: Task) -> Attempt:
    by_rule = restyle_by_rules(task)
    length = _words(Proposal(task.source, by_rule.edits).after)
    if length <= _TERSE_ENOUGH or "\n" in task.text.strip():
        return by_rule
    for proposal in islice(_shorter(task.source, length), _MOST_JUDGED):
        if default_judge().verdict(task.text, proposal.after.message.text, _AIM).changed <= _MOST_CHANGED:
            return Attempt(tuple(proposal.edits))
    return by_rule


def _shorter(source: Source, length: int) -> Iterator[Proposal]:
    slotted = Slotted.of(source.message)
    for wording in default_reworder().reword(slotted.text, _AIM, [None]):
        if filled := slotted.filled(wording.text):
            proposal = Proposal(source, rewording_edits(source.message.text, filled, _REASON))
            is_whole = _strange_words(proposal.after) == _strange_words(source)
            if is_whole and _words(proposal.after) < length and not fault_in_restyle(proposal):
                yield proposal


def _strange_words(source: Source) -> set[str]:
    """A small model drops or garbles these, and they name the product."""
    return {t.norm for t in source.tokens if t.norm.isalpha() and not default_encoder().knows(t.norm)}


def _words(source: Source) -> int:
    return sum(not token.is_punctuation for token in source.tokens)
