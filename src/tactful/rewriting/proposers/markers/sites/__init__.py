"""Where an addition makes sense. A strategy's file names one of these sites for each way of saying it."""

from collections.abc import Callable

from tactful.rewriting.editing.source import Change
from tactful.rewriting.proposers.markers.sites import asks, edges, wording
from tactful.rewriting.proposers.markers.sites.setting import Setting
from tactful.strategies.catalogue import Addition

_SITES: dict[str, Callable[[Setting, str, Addition], list[Change]]] = {
    "opening": edges.opening,
    "closing": edges.closing,
    "before match": wording.before_match,
    "before bad news": wording.before_bad_news,
    "before opinion": wording.before_opinion,
    "after match": wording.after_match,
    "instead of match": wording.instead_of_match,
    "instead of participle": wording.instead_of_participle,
    "after open question": asks.after_open_question,
    "before first ask": asks.before_first_ask,
    "before question": asks.before_question,
    "before unhurried request": asks.before_unhurried_request,
    "within unhurried request": asks.within_unhurried_request,
    "after unhurried request": asks.after_unhurried_request,
    "instead of need": asks.instead_of_need,
}


def changes_for(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    changes = _SITES[addition.site](setting, strategy, addition)
    return changes if all(map(setting.source.allows, changes)) else []
