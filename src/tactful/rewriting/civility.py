"""When a message is right as it is, though it scores under its level. Padding it would not be politeness."""

from tactful.rewriting.aim import LEVELS, Aim
from tactful.rewriting.editing.questions import find_questions
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposers.markers.sites import changes_for
from tactful.rewriting.proposers.markers.sites.setting import Setting
from tactful.strategies.catalogue import catalogue, strategies_with

_PLAIN_ABOVE, _COURTEOUS_ABOVE = -0.35, 0.5
_INVITATION_ABOVE = 0.2
_ENQUIRY_ABOVE, _OPEN_ENQUIRY_ABOVE = 0.1, 0.25


def is_plain(source: Source, aim: Aim, level: float) -> bool:
    """A statement with nothing blunt in it, at one of the named levels."""
    if aim.level not in LEVELS.values() or aim.goal is None or not _PLAIN_ABOVE < level < aim.goal.value:
        return False
    is_marked = any(token.is_terminal and "?" in token.text for token in source.tokens)
    return not (is_marked or source.stings or find_questions(source) or _wants_a_deed(source))


def is_civil_enough(source: Source, aim: Aim, level: float) -> bool:
    """At `polite`, a person's plain statement, civil question or courteous request needs nothing.

    A bot's manner has its own rule, since its bad news should come with a regret.
    """
    if aim.level != LEVELS["polite"] or aim.manner.is_enough:
        return False
    if source.stings or has_bare_order(source):
        return False
    is_pressing = _states_a_need(source) and not find_requests(source)  # A greeting does not soften that.
    if (level >= _COURTEOUS_ABOVE and not is_pressing) or is_plain(source, aim, level):
        return True
    return _only_enquires(source, level) or _only_invites(source, level)


def _only_invites(source: Source, level: float) -> bool:
    """ "Knock whenever you like" has the form of an order, and asks for nothing."""
    requests = find_requests(source)
    return level >= _INVITATION_ABOVE and bool(requests) and not any(each.is_favour for each in requests)


def _only_enquires(source: Source, level: float) -> bool:
    """A question with a yes or a no for its answer presses less than a "why" or a "where"."""
    if level < _ENQUIRY_ABOVE or _wants_a_deed(source):
        return False
    return level >= _OPEN_ENQUIRY_ABOVE or not any(question.is_open for question in find_questions(source))


def _wants_a_deed(source: Source) -> bool:
    is_order = find_requests(source) or source.analysis.strategies & strategies_with("order")
    return bool(is_order) or _states_a_need(source)


def _states_a_need(source: Source) -> bool:
    """A need with a deadline, as in "I need it by noon", is an order in the form of a statement."""
    needs = (each for each in catalogue()["Indirect"].additions if each.site == "instead of need")
    return any(changes_for(Setting(source), "Indirect", need) for need in needs)


def has_bare_order(source: Source) -> bool:
    """Thanks elsewhere in a message do not soften one."""
    return any(
        r.is_blunt and r.is_favour and not source.is_boundary(r.sentence) for r in find_requests(source)
    )
